"""Schemathesis holds the API to openapi.json, in process through WSGI."""

import json

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.specs.openapi.checks import positive_data_acceptance
from werkzeug import Client

from games.api.views import DESCRIPTION
from games.rules.modes import MODES
from games.rules.refusals import Refusal
from soldle.wsgi import application
from tests.api.caller import script
from tests.play.test_mode_contract import SCRIPTS

GAME = "/api/games/{edition}/"
SCHEMAS = json.loads(DESCRIPTION.read_text())["components"]["schemas"]


@pytest.fixture
def schema(editions):
    # As in Django's test client, a request must not close the connection of the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/openapi.json", application)
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def call(case, **options):
    """Send a case and check its reply. A schema cannot say which words and zones exist."""
    plain = {"Accept-Encoding": "identity"}  # Werkzeug's client cannot unzip
    return case.call_and_validate(
        headers=plain, excluded_checks=[positive_data_acceptance], **options
    )


def statuses_of(cases):
    statuses = []

    @settings(max_examples=40, suppress_health_check=list(HealthCheck))
    @given(cases)
    def check(case):
        statuses.append(call(case).status_code)

    check()
    return set(statuses)


@pytest.mark.slow
@pytest.mark.parametrize("mode", schemathesis.GenerationMode)
def test_valid_and_invalid_requests_get_the_replies_that_it_describes(schema, mode):
    operations = [schema["/api/editions/"]["GET"], schema[GAME]["GET"], schema[GAME]["POST"]]
    cases = st.one_of(each.as_strategy(generation_mode=mode) for each in operations)
    assert 400 in statuses_of(cases)


@pytest.mark.slow
def test_any_text_as_a_guess_gets_a_reply_that_it_describes(schema):
    """Generated editions and zones seldom exist, so few of those requests reach a game."""
    cases = st.builds(
        schema[GAME]["POST"].Case,
        path_parameters=st.fixed_dictionaries({"edition": st.sampled_from([*SCRIPTS])}),
        body=st.fixed_dictionaries({"guess": st.text()}),
    )
    assert 422 in statuses_of(cases)


@pytest.mark.parametrize("outcome", ["won", "lost"])
def test_whole_games_of_each_mode_are_as_it_describes(schema, editions, outcome):
    """Random guesses never finish a game."""
    session = Client(application)

    def send(method, slug, **parts):
        case = schema[GAME][method].Case(path_parameters={"edition": slug}, **parts)
        return call(case, session=session).json()

    for slug in SCRIPTS:
        send("GET", slug)
        for turn, word in enumerate(script(editions[slug], outcome)):
            game = send("POST", slug, body={"guess": word, "turn": turn})
        assert game["outcome"] == outcome
        assert game.keys() == SCHEMAS["Game"]["properties"].keys()
        assert game["rows"][0].keys() <= SCHEMAS["Row"]["properties"].keys()
    listed = call(schema["/api/editions/"]["GET"].Case(), session=session).json()
    assert {each["outcome"] for each in listed["editions"]} == {outcome}


def test_an_unreadable_encoding_is_an_error_that_it_describes(schema):
    case = schema[GAME]["GET"].Case(path_parameters={"edition": "classic"})
    response = case.call(headers={"Content-Type": "application/json; a*=bogus''%41"})
    case.validate_response(response)
    assert (response.status_code, response.json()["error"]) == (400, "bad_request")


def test_it_names_every_mode_and_refusal():
    codes = {
        code for each in SCHEMAS["Error"]["properties"]["error"]["anyOf"] for code in each["enum"]
    }
    assert {refusal.code for refusal in Refusal.__subclasses__()} <= codes
    assert set(SCHEMAS["Game"]["properties"]["mode"]["enum"]) == set(MODES)
