import pytest
from django.db.models import ProtectedError

from accounts.models import Player, User
from games import cache
from games.models import Challenge, Game, League, Stats, Word, WordList
from tests.visitor import Visitor, leaks, parse, text


def set_word(setter, word, **fields):
    page = setter.post("/challenges/new/", {"word": word} | fields, follow=True)
    return parse(page).select_one("a#invite")["href"]


def test_a_friend_plays_a_name_and_the_setter_sees_how_they_did(guest):
    link, friend = set_word(guest, "Zelda", clue="<b>A princess</b>"), Visitor()
    page = friend.get(link)
    assert "zelda" not in link.lower()
    assert leaks(["zelda"], page) == []
    assert text(page, "#clue") == "<b>A princess</b>"
    assert parse(page).select_one("[property='og:title']")["content"] == "Soldle challenge"
    assert Player.objects.count() == 1
    assert friend.guess("qqqqq", link).status_code == 422
    won = friend.play("crane", "zelda", url=link)
    assert text(won, "#share-text").startswith("Soldle challenge 2/6")
    friend.post(f"{link}sign/", {"nickname": "<i>Bo"})
    Visitor().play("geese", url=link)
    seen = [item.get_text(" ") for item in parse(guest.get(link)).select(".glimpses :is(bdi, b)")]
    assert seen == ["<i>Bo", "2/6", "Guest 2", "…"]
    assert not Stats.objects.exists()


def test_a_second_player_with_the_same_nickname_is_numbered(guest):
    link = set_word(guest, "zelda")
    for name in ["José", "jose\u3164"]:
        friend = Visitor()
        friend.play("zelda", url=link)
        for _ in range(2):
            friend.post(f"{link}sign/", {"nickname": name})
    assert [each.text for each in parse(guest.get(link)).select(".glimpses bdi")] == [
        "José",
        "jose 2",
    ]


def test_any_letters_are_a_guess_at_a_length_with_no_dictionary(guest):
    assert Visitor().guess("q" * 11, set_word(guest, "Bartholomew")).status_code == 200


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("sun", "3 letters"),
        ("x", "1 letter."),
        ("x" * 17, "17 letters"),
        ("wild geese", "is not allowed"),
        ("r2d2", "not a letter"),
        ("GEESE", "is not allowed"),
    ],
)
def test_an_unfit_word_is_refused(guest, word, reason):
    Word.objects.filter(key="geese").update(role="blocked")
    assert reason in text(guest.post("/challenges/new/", {"word": word}), ".errorlist")
    assert not Challenge.objects.exists()


def test_a_challenge_follows_its_setter_into_an_account_and_out_of_the_site(guest, puzzle):
    link, friend = set_word(guest, "zelda"), Visitor()
    friend.play("crane", url=link), friend.play("crane")
    guest.force_login(user := User.objects.create_user("ada"))
    assert guest.get("/stats/export/").json()["challenges"][0]["word"] == "zelda"
    assert "zelda" not in friend.get("/stats/export/").text
    user.delete()
    assert friend.get(link).status_code == 404
    assert Game.objects.get().puzzle == puzzle
    with pytest.raises(ProtectedError):
        puzzle.delete()


def test_only_the_setter_or_an_admin_removes_one(guest, admin_client):
    links = [set_word(guest, word) for word in ["zelda", "mario"]]
    guest.post("/leagues/new/", {"name": "Us", "nickname": "Ada"})
    for link in links:
        Visitor().play("crane", url=link)
    Visitor().post(f"{links[0]}delete/")
    assert Challenge.objects.count() == 2
    guest.post(f"{links[0]}delete/")
    for model in (Challenge, League):
        page = f"/admin/games/{model._meta.model_name}/"
        assert admin_client.get(f"{page}{model.objects.get().pk}/change/").status_code == 200
        admin_client.post(f"{page}{model.objects.get().pk}/delete/", {"post": "yes"})
        assert not model.objects.exists()


def test_one_word_added_at_a_new_length_makes_no_dictionary_of_it(language):
    language("es", "sueño")
    link = set_word(Visitor(), "chocolate")
    Word.objects.create(word_list=WordList.objects.get(), text="astronomo", role="guess")
    cache.clear_all()
    assert Visitor().guess("caramelos", link).status_code == 200


def test_another_language_is_no_way_round_a_block_unless_it_has_the_word(guest, language):
    language("es", "sueño", "tools")
    Word.objects.filter(word_list__slug="en", key__in=["geese", "tools"]).update(role="blocked")
    replies = [
        guest.post("/challenges/new/", {"word": w, "language": "es"}) for w in ["geese", "tools"]
    ]
    assert [reply.status_code for reply in replies] == [422, 303]


def test_a_signed_in_player_is_told_that_the_setter_sees_their_name(guest):
    link, friend = set_word(guest, "zelda"), Visitor()
    friend.force_login(User.objects.create_user("bo"))
    assert "will see your username" in friend.get(link).text
    friend.play("crane", url=link)
    assert text(guest.get(link), ".glimpses bdi") == "bo"


def test_the_help_page_gives_a_challenges_own_rules(guest, classic):
    classic.slug, classic.tries = "en", 9  # a challenge has the tries of its language's edition
    classic.save()
    form = parse(Visitor().get(set_word(guest, "zelda"))).select_one("form[action='/help/']")
    page = Visitor().get("/help/", {field["name"]: field["value"] for field in form("input")})
    assert "9 tries" in page.text
    assert "midnight" not in page.text
