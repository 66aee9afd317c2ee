"""The check itself. Its examples are model-labelled."""

import pytest
from django.core.exceptions import ImproperlyConfigured, ValidationError

from games import decency
from games.languages import fixture_files, languages
from games.web.forms import DecentLineField

BUNDLED = ["de", "en", "es", "fr", "he", "it", "ja", "nl", "pl", "pt", "ru", "tr"]
RUDE = {
    "plain": "shit, FUCK, you wanker, mierda, putain, caralho, שרמוטה, まんこ, 死ね",
    "inflected": "pissing, jodiendo, cagaron, niquerait, fodendo, זונות, מחורבנת",
    "joined up": "BigDick99, bigdick, shithead, xXfuckerXx, MrTwat, asshat, cumslut_wanker, "
    "hijodeputa, elputoamo, grossepute, filhodaputa, בןזונה, クソ野郎, うんこまん",
    "digits and symbols": "sh1t, $h!t, a55, b1tch, p3n15, @sshole, m13rda, put4, c0ck, fvck",
    "parted": "f u c k, s.h.i.t, s-h-i-t, S H 1 T, sh.it, fu ck, s*h*i*t, p_u_t_a, ז ו נ ה",
    "drawn out": "fuuuuuck, shiit, shittttt, asssss, puuutaaa, bittch",
    "accented": "shít, fück, c\u0337u\u0337n\u0337t, sh\u200bit, enculé, cabrón, coño",
    "look-alike": "ｓｈｉｔ, 𝐟𝐮𝐜𝐤, \u0441unt, sh\u0456t, ꜱʜɪᴛ, ⓢⓗⓘⓣ",
    "starred": "sh*t, f**k, b*tch, p*ta, *shit*, f***ing, sh#t, ま○こ",
    "in katakana": "チンコ, ﾁﾝｺ, せっくす, セックス, バカ",
    "with prefixes and points": "והזונה, זוֹנָה, כשהחרא, יא חרא",
}
HARMLESS = {
    "en": "Scunthorpe, Cassandra, Dickens, Hancock, Assange, Kshitij, Nigel, Nazir, Yamashita, "
    "classic, cl4ss, assassin, cocktail, analysis, therapist, grape, shiitake, Shiite, Essex, "
    "Penistone, Moby Dick, Ana L., Ana1990, *Ana*, Room 455, my pen is blue, put a hat on, "
    "who're you, dogs bite, pros and cons, Niger, Nigeria, sniggering, J. K., Mr Bass, 🌞, "
    "Jodi, Team #1, rapper, fodder, cage, assess, penne, Najeeb, Сірко",
    "es": "computadora, disputa, diputado, con leche, el gato negro, cono, año, Vergara, Kike, "
    "ridículo, reputación, cómputo, pera, Penélope",
    "fr": "député, habite, phoque, en retard, la douche, râpé, conseil, calcul, baisser, chien, "
    "technique, salopette, Dominique, leçon, folle, tapisser",
    "pt": "computador, deputado, cuidado, disputa, Cunha, abundante, pede, Pinto, porrada, suaçu",
    "de": "Marsch, Barsch, ein dickes Buch, zu dick, das Ass, FDP, Abos, vergaß, "
    "Staatsexamen, Analyse, Kanal, Fichte, Schwanz",
    "it": "la folla, un orto, le pene, con te, puttanesca, cazzuola, oculista, Troiano, scopa",
    "pl": "podsłuchuje, główny, Kurów, duplikat, pedał gazu, ciotka, sukienka, raper, piją, mija",
    "nl": "negeer, negeerde, veerkracht, belemmerd, joden, douche, Dick, De Cock, Polak, hoera, "
    "een huis huren, nuttig, pikant, lijden, IJsbrand",
    "tr": "sık sık, çok şık, canım sıkıldı, sıktı, öç, boşta, bunda, sikke, götürmek, Işık",
    "ru": "колебание, рубля, хлеба, страхуй, команда, мандарин, Херсон, сукно, шапку, на Неве",
    "he": "מזונות, תזונה, מגזין, מזין, אחראי, כוס מים, סקסופון, חרמון, בנזין",
    "ja": "パチンコ, ガチンコ, うんこう, ばかり, ファックス, エセックス, やくそく, 考えろ",
}


def lines(path):
    return [line.split("\t")[0] for line in path.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("kind", RUDE)
@pytest.mark.parametrize("language", ["", "en", "ja"])
def test_a_rude_word_of_any_language_is_seen_through_its_disguise(kind, language):
    assert [text for text in RUDE[kind].split(", ") if not decency.is_rude(text, language)] == []


@pytest.mark.parametrize("language", HARMLESS)
def test_names_and_ordinary_words_pass(language):
    texts = HARMLESS[language].split(", ")
    assert [text for text in texts if decency.is_rude(text, language)] == []


@pytest.mark.parametrize(
    ("word", "rude_in", "plain_in"),
    [("bite", "fr", "en"), ("con", "fr", "es"), ("retard", "en", "fr"), ("negro", "en", "pt")],
)
def test_a_word_is_judged_in_its_own_language(word, rude_in, plain_in):
    assert decency.is_rude(word, rude_in)
    assert decency.is_rude_word(word, rude_in)
    assert not decency.is_rude(word, plain_in)
    assert not decency.is_rude_word(word, plain_in)


def test_a_rude_guess_is_known_when_one_of_its_tiles_is_two_characters():
    assert decency.is_rude_word(languages()["nl"].alphabet.fold("schijt"), "nl")


def test_a_harmless_word_excuses_only_itself():
    assert decency.is_rude("Scunthorpe cunt")


@pytest.mark.parametrize("code", BUNDLED)
def test_no_bundled_answer_is_rude_and_every_blocked_word_is(code):
    def verdicts(name):
        keys = map(languages()[code].alphabet.fold, lines(fixture_files(name)[code]))
        return {key: decency.is_rude_word(key, code) for key in keys}

    assert [key for key, is_rude in verdicts("answers.txt").items() if is_rude] == []
    assert [key for key, is_rude in verdicts("blocked.txt").items() if not is_rude] == []


def test_a_long_text_is_refused_unread():
    with pytest.raises(ValueError, match="1000 characters"):
        decency.is_rude("a" * 1001)
    with pytest.raises(ValidationError) as refusal:
        DecentLineField(always=True, max_length=5).clean("shit" + "\u0301" * 100_000)
    assert [error.code for error in refusal.value.error_list] == ["max_length"]


def test_a_field_can_refuse_whatever_the_switch_says(db):
    assert DecentLineField().clean("shit") == "shit"
    with pytest.raises(ValidationError, match="rude"):
        DecentLineField(always=True).clean("shit")


@pytest.fixture
def add_dutch(settings, tmp_path):
    def add_dutch(lists):
        (folder := tmp_path / "nl").mkdir()
        (folder / "language.toml").write_text('name = "Dutch"\nletters = "a"\nkeyboard = ["a"]')
        (folder / "decency.toml").write_text(lists)
        settings.SOLDLE_FIXTURE_DIRS = [*settings.SOLDLE_FIXTURE_DIRS, tmp_path]
        forget()

    def forget():
        languages.cache_clear()
        decency.word_filter.cache_clear()

    yield add_dutch
    forget()


def test_an_added_language_brings_its_own_words(add_dutch):
    add_dutch('words = "klootzak+n"\n[endings]\nn = "- ken"')
    assert decency.is_rude("Kl00tzakken")
    assert decency.is_rude_word("klootzak", "nl")


@pytest.mark.parametrize(
    ("lists", "cause"),
    [('word = "a"', "word is not one of"), ("words = [1]", "string"), ('words = "a+n"', "no 'n'")],
)
def test_a_faulty_file_is_named_with_its_fault(add_dutch, lists, cause):
    add_dutch(lists)
    with pytest.raises(ImproperlyConfigured, match=f"decency.toml.*{cause}"):
        decency.is_rude("hello")
