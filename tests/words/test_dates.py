from datetime import date

import pytest

from games.words.files.dates import ORDERS, WrittenDate
from tests.words.samples import read

TODAY = date(2026, 12, 20)


def readings(cell, language="en"):
    return [WrittenDate(cell, language).read(order, TODAY) for order in ORDERS]


@pytest.mark.parametrize(
    "cell",
    [
        "2027-03-02",
        "2027/3/2",
        "2027.03.02",
        "20270302",
        "2027-03-02 00:00:00",
        "2027-03-02T23:30:00.000Z",
        "46448",
        "2 Mar 2027",
        "2-Mar-27",
        "Mar 2, 27",
        "March 2nd, 2027",
        "Tue 2 Mar",
        "Mar 2",
        "Tuesday, March 2, 2027",
        "2. März 2027",
        "Di., 2. März",
        "2 de marzo de 2027",
        "mar 2 mar",
        "mar. 2 mars 2027",
        "terça-feira, 2 de março",
        "2 במרץ 2027",
        "2027年3月2日(火)",
        "３月２日",
    ],
)
def test_a_date_with_a_months_name_or_its_year_first_has_one_reading(cell):
    assert readings(cell) == [date(2027, 3, 2)] * 2


@pytest.mark.parametrize("cell", ["01.02.2027", "1/2/27", "01-02-2027", "1. 2. 2027", "1.2."])
def test_day_and_month_in_figures_may_be_either(cell):
    assert readings(cell) == [date(2027, 2, 1), date(2027, 1, 2)]


def test_an_order_that_gives_no_date_is_not_swapped():
    assert readings("13/02/2027") == [date(2027, 2, 13), None]
    assert readings("02/13/2027") == [None, date(2027, 2, 13)]


@pytest.mark.parametrize(
    "cell",
    [
        "",
        "7",
        "Monday",
        "February 2027",
        "31.02.2027",
        "29 Feb",
        "2027-13-01",
        "0001-01-01",
        "9" * 70,
    ],
)
def test_no_part_of_a_date_but_its_year_is_made_up(cell):
    assert readings(cell) == [None, None]


def test_month_names_are_read_in_the_lists_language():
    assert readings("2 marca 2027", "pl") == [date(2027, 3, 2)] * 2


@pytest.mark.parametrize(
    ("contents", "has_dates"),
    [
        ("Datum;Wort\n1. Mai 2027;sol\n2. Mai 2027;luna", True),
        ("2027-05-01,sol\n2027-05-02,luna", True),
        ("word,clue\nmayo,1 May\njunio,1 June", False),
        ("sol,3.5\nluna,4.1", False),
    ],
)
def test_a_word_file_says_whether_it_has_dates(contents, has_dates):
    assert read(contents).has_dates("es") == has_dates
