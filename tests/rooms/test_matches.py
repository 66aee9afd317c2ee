from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from games.models import Game, Round, Stats, Word
from games.rooms import live, matches, seating
from games.rooms.refusals import NobodyPlays, NotInPlay, NotTheHost, NoWords
from games.rules import race
from games.rules.refusals import UnknownWord
from tests.lists import ANSWERS, MISSES
from tests.rooms.party import Party


def test_the_clock_alone_takes_a_match_to_its_podium(party):
    matches.start(party.host)
    version, seen = party.room.version, []
    while party.state["phase"] != "podium":
        seen.append((party.state["phase"], party.state["round"]))
        party.wait()
    assert seen == [
        ("countdown", 1),
        ("playing", 1),
        ("break", 1),
        ("playing", 2),
        ("break", 2),
        ("playing", 3),
    ]
    assert party.room.version == version


def test_no_guess_is_taken_before_the_countdown_ends_or_after_time_is_up(party):
    matches.start(party.host)
    with pytest.raises(NotInPlay):
        party.play("Ann", "slows")
    party.wait().wait()
    with pytest.raises(NotInPlay):
        party.play("Ann", "slows")
    assert not Game.objects.exists()


def test_a_round_ends_when_all_have_finished_and_the_next_keeps_its_whole_time(party):
    party.start().play("Ann", party.word)
    assert party.state["phase"] == "playing"
    party.play("Ben", *MISSES)
    assert party.state["phase"] == "break"
    following = Round.objects.get(number=2)
    assert following.starts_at - timezone.now() <= timedelta(seconds=15)
    assert following.ends_at - following.starts_at == timedelta(minutes=3)


def test_points_go_by_tries_then_speed(party):
    party.join("Cy")
    party.start().play("Ann", "slows", party.word)
    party.move_to(party.round.starts_at + timedelta(seconds=170))
    party.play("Ben", party.word)
    party.play("Cy", "slows", party.word)
    assert [(name, racer.rank) for name, racer in party.racers.items()] == [
        ("Ben", 1),
        ("Ann", 2),
        ("Cy", 3),
    ]


@pytest.mark.parametrize(("used", "taken", "points"), [(1, 0, 699), (3, 60, 466), (6, 180, 100)])
def test_a_word_earns_100_for_each_try_left_and_up_to_99_for_speed(used, taken, points):
    assert race.points(tries=6, used=used, seconds=180, taken=taken) == points


def test_equal_points_share_a_rank():
    assert race.places([5, 9, 5, 0]) == [2, 1, 2, 4]


def test_a_winning_guess_sent_again_keeps_its_points(party):
    party.start().play("Ann", party.word)
    points = party.racers["Ann"].points
    party.move_to(party.round.starts_at + timedelta(seconds=100))
    matches.guess(party.host, party.round, party.word, turn=0)
    assert party.racers["Ann"].points == points > 600


def test_a_winning_guess_that_the_rounds_end_overtakes_is_not_stored(party):
    round_, word = party.start().round, party.word
    matches.move_on(party.host, party.state["stage"])
    with pytest.raises(NotInPlay):
        matches.guess(party.host, round_, word)
    assert not Game.objects.exists()


def test_a_guess_raises_the_version_and_a_refused_one_does_not(party):
    before = live.versions([party.start().room.pk])
    with pytest.raises(UnknownWord):
        party.play("Ann", "zzzzz")
    assert live.versions([party.room.pk, 0]) == before
    party.play("Ann", "slows")
    assert live.versions([party.room.pk]) == {party.room.pk: before[party.room.pk] + 1}


def test_a_rematch_starts_from_no_points_with_words_that_the_room_has_not_had(classic, clock):
    party, words = Party(classic, clock, ["Ann"], rounds=5), []
    for _ in range(2):
        matches.start(party.host)
        assert party.racers["Ann"].points == 0
        while party.state["phase"] != "podium":
            words.append(party.wait().word)
            party.play("Ann", party.word)
    assert sorted(words) == sorted(ANSWERS)


def test_starting_twice_starts_one_match(party):
    matches.start(party.host)
    matches.start(party.host)
    assert Round.objects.count() == 3


def test_only_the_host_starts(party):
    with pytest.raises(NotTheHost):
        matches.start(party.seats["Ben"])


def test_a_match_needs_a_player_and_a_word(classic, clock):
    party = Party(classic, clock, ["Ann"], is_playing=False)
    with pytest.raises(NobodyPlays):
        matches.start(party.host)
    seating.set_playing(party.host, is_playing=True)
    Word.objects.update(role="guess")
    with pytest.raises(NoWords):
        matches.start(party.host)


def test_a_second_tap_does_not_move_the_match_on_twice(party):
    stage = party.start().state["stage"]
    matches.move_on(party.host, stage)
    until = party.state["until"]
    matches.move_on(party.host, stage)
    assert (party.state["phase"], party.state["until"]) == ("break", until)
    matches.move_on(party.host, party.state["stage"])
    assert party.state["until"] < until


def test_a_round_ignores_hard_mode_and_touches_no_figures(party):
    Player.objects.update(hard_mode=True)
    party.start().play("Ann", party.word)
    assert not Game.objects.get().hard_mode
    assert not Stats.objects.exists()


def test_a_full_rooms_snapshot_is_four_queries_and_one_short_line(party, django_assert_num_queries):
    players = Player.objects.bulk_create(Player() for _ in range(98))
    room, turns = party.start().room, [["slows", ["G-Y--"]]] * 4
    for player in players:
        room.seats.create(player=player, nickname=f"Pupil {player.pk}")
    puzzle = party.round.puzzle
    Game.objects.bulk_create(Game(player=each, puzzle=puzzle, turns=turns) for each in players)
    with django_assert_num_queries(4):
        snapshot = live.snapshot(room.pk)
    assert len(snapshot.state.present) == 100
    assert len(snapshot.data) < 7000
    assert "\n" not in snapshot.data
