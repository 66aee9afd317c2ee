"""What people call the columns and the roles, in the usual languages."""

import unicodedata
from functools import lru_cache

from games.models import Role

WORD, ROLE, CLUE, FREQUENCY = "word", "role", "clue", "frequency"
# Heads the words only where nothing is called "word", and never alone: it is a word itself.
TERM = "term"

_COLUMNS = {
    WORD: "word words palabra palabras mot mots palavra palavras wort wörter parola parole "
    "woord woorden vocablo מילה מילים 単語 言葉 ことば",
    TERM: "term terms answer answers solution entry text name vocabulary vocab spelling front "
    "término terme termo begriff respuesta réponse resposta vocabulario vocabulaire",
    ROLE: "role roles rol papel rolle ruolo תפקיד 役割",
    CLUE: "clue clues hint hints definition definitions meaning description translation back "
    "pista pistas definición significado descripción traducción indice signification traduction "
    "question pregunta pergunta "
    "dica definição tradução hinweis bedeutung indizio definizione רמז הגדרה ヒント 意味",
    FREQUENCY: "frequency freq zipf frecuencia fréquence frequência häufigkeit frequenza",
}
_ROLES = {
    Role.ANSWER.value: "answer answers solution solutions respuesta réponse resposta antwort",
    Role.GUESS.value: "guess guesses allowed intento essai palpite tentativa",
    Role.BLOCKED.value: "blocked block banned bloqueada bloqueado bloqué bloquée gesperrt",
}


def _plain(name: str) -> str:
    """Without case, accents, punctuation or a remark in brackets."""
    name = unicodedata.normalize("NFKD", name[:80].partition("(")[0].casefold())
    return "".join(character for character in name if character.isalnum())


def _by_name(meanings: dict[str, str]) -> dict[str, str]:
    return {_plain(name): meaning for meaning, names in meanings.items() for name in names.split()}


_columns, _roles = _by_name(_COLUMNS), _by_name(_ROLES)


def column(name: str) -> str | None:
    # An "índice" numbers the rows; an "indice" is a French clue.
    if unicodedata.normalize("NFC", name).lower() == "índice":
        return None
    return _columns.get(_plain(name))


@lru_cache(maxsize=64)
def role(name: str) -> str | None:
    return _roles.get(_plain(name))
