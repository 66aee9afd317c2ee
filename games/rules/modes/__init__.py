"""A mode is how a guess is answered. Everything else about a puzzle is data."""

from games.rules.modes.adversary import Adversary
from games.rules.modes.contract import Mode
from games.rules.modes.letters import Letters
from games.rules.modes.places import Places

MODES: dict[str, Mode] = {
    "letters": Letters(),
    "adversary": Adversary(),
    "places": Places(),
}
