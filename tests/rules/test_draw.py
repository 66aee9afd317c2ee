from datetime import date, timedelta

from games.rules.draw import draw

POOL = [f"w{number:02}" for number in range(20)]
START = date(2026, 1, 1)


def deal(days, pool=POOL, dealt=None, count=1):
    dealt = dict(dealt or {})
    for _ in range(days):
        day = START + timedelta(len(dealt))
        dealt[day] = draw(set(pool), count, day, dealt)
    return dealt


def test_no_word_repeats_until_the_pool_is_used_up_and_then_not_soon():
    words = [keys[0] for keys in deal(100).values()]
    assert all(sorted(words[start : start + 20]) == POOL for start in range(0, 100, 20))
    assert all(len(set(words[start : start + 11])) == 11 for start in range(90))


def test_the_date_does_not_tell_the_word():
    assert deal(20) != deal(20)


def test_a_word_added_to_a_worn_pool_does_not_come_every_day():
    dealt = deal(10, [*POOL, "new"], deal(100))
    assert list(dealt.values()).count(["new"]) == 1


def test_a_pool_of_one_never_runs_out():
    assert list(deal(3, ["one"]).values()) == [["one"]] * 3


def test_boards_get_different_words_of_one_length():
    for keys in deal(12, ["aaa", "bbb", "ccc", "dddd", "eeeee", "fffff"], count=2).values():
        assert len(set(keys)) == 2
        assert len(keys[0]) == len(keys[1])
