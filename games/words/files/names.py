"""What people call the columns and the roles, in the usual languages."""

from functools import lru_cache

from games.models import Role
from games.words.spelling import caseless
from soldle.text import normalize

WORD, ROLE, CLUE, FREQUENCY = "word", "role", "clue", "frequency"
SUGGESTED, LATITUDE, LONGITUDE, STANDS_FOR = "suggested", "latitude", "longitude", "stands_for"
DEFINITION = "definition"
DATE, NOTE, LINK = "date", "note", "link"
IGNORED = "-"
MEANINGS = [WORD, CLUE, DEFINITION, ROLE, FREQUENCY, SUGGESTED, LATITUDE, LONGITUDE, STANDS_FOR]
PLAN_MEANINGS = [DATE, WORD, CLUE, NOTE, LINK]
# What people put in a cell that they have no value for.
PLACEHOLDERS = {"n/a", "#n/a", "na", "nan", "none", "null", "-", "–", "—", "?"}
# A weaker name for the word column. It counts only beside other headers, none of them "word".
TERM = "term"

# A column with one of these names is the clue, unless another column is.
_DEFINITIONS = (
    "definition definitions meaning what-it-means definición significado signification definição "
    "bedeutung definizione significato betekenis definitie znaczenie definicja anlam tanım "
    "значение определение הגדרה 意味"
)
_COLUMNS = {
    WORD: "word words palabra palabras mot mots palavra palavras wort wörter parola parole "
    "woord woorden vocablo słowo słowa kelime kelimeler sözcük слово слова "
    "מילה מילים 単語 言葉 ことば",
    TERM: "term terms answer answers solution entry text name vocabulary vocab spelling front "
    "término terme termo begriff respuesta réponse resposta vocabulario vocabulaire",
    ROLE: "role roles rol papel rolle ruolo תפקיד 役割",
    CLUE: "clue clues hint hints description translation back pista pistas descripción traducción "
    "indice traduction question pregunta pergunta dica tradução hinweis indizio aanwijzing "
    "tipp beschreibung übersetzung omschrijving beschrijving vertaling descrizione traduzione "
    "opis tłumaczenie açıklama çeviri описание перевод "
    "podpowiedź wskazówka ipucu подсказка רמז ヒント " + _DEFINITIONS,
    FREQUENCY: "frequency freq zipf frecuencia fréquence frequência häufigkeit frequenza",
    SUGGESTED: "suggested",
    LATITUDE: "latitude latitud",
    LONGITUDE: "longitude",
    STANDS_FOR: "stands_for",
}
# These name columns only in a plan of days. In a word list, they are more likely to be words.
_PLAN_COLUMNS = {
    DATE: "date dates day when publish-date publication-date fecha día jour data datum tag giorno "
    "dag dzień tarih gün дата день תאריך יום 日付 日にち 年月日",
    NOTE: "note notes comment comments remark explanation nota notas comentario remarque "
    "commentaire observação comentário notiz anmerkung bemerkung kommentar notitie opmerking "
    "erklärung toelichting notatka not заметка примечание הערה メモ 備考 解説",
    LINK: "link links url web-address website enlace vínculo lien ligação verweis bağlantı ссылка "
    "קישור リンク",
    WORD: "lösung lösungswort solución solução תשובה 答え",
}
_ROLES = {
    Role.ANSWER.value: "answer answers solution solutions respuesta réponse resposta antwort",
    Role.GUESS.value: "guess guesses allowed intento essai palpite tentativa",
    Role.BLOCKED.value: "blocked block banned bloqueada bloqueado bloqué bloquée gesperrt",
}
_YES_OR_NO = {
    "yes": "yes true 1 sí oui sim ja tak evet да verdadero vrai wahr vero waar prawda doğru истина",
    "no": "no false 0 non não nein nee nie hayır нет falso faux falsch onwaar fałsz yanlış ложь",
}


def _plain(name: str) -> str:
    """Return a name without case, accents, punctuation or a remark in brackets."""
    name = normalize("NFKD", caseless(name[:80].partition("(")[0]).casefold())
    return "".join(character for character in name if character.isalnum())


def _by_name(meanings: dict[str, str]) -> dict[str, str]:
    return {_plain(name): meaning for meaning, names in meanings.items() for name in names.split()}


_columns, _roles, _yes_or_no = _by_name(_COLUMNS), _by_name(_ROLES), _by_name(_YES_OR_NO)
_plan_columns = _columns | _by_name(_PLAN_COLUMNS)
_definitions = _by_name({DEFINITION: _DEFINITIONS})


def column(name: str) -> str | None:
    # An "índice" numbers the rows; an "indice" is a French clue.
    if normalize("NFC", name).lower() == "índice":
        return None
    return _columns.get(_plain(name))


def plan_column(name: str) -> str | None:
    """Like `column`, for a plan of days, which may have "Word 1" and "Word 2"."""
    plain = _plain(name)
    return (
        WORD
        if _columns.get(plain[:-1]) == WORD and plain[-1] in "1234"
        else _plan_columns.get(plain)
    )


def is_definition(name: str) -> bool:
    return _plain(name) in _definitions


@lru_cache(maxsize=64)
def role(name: str) -> str | None:
    return _roles.get(_plain(name))


@lru_cache(maxsize=64)
def yes_or_no(name: str) -> str | None:
    return _yes_or_no.get(_plain(name))
