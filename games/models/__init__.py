"""The models of the game itself. A feature keeps its own in its folder."""

from games import old_paths
from games.models.games import Game
from games.models.languages import Language
from games.models.puzzles import Edition, Puzzle
from games.models.site import Site, SitePicture
from games.models.stats import ImportedTotals, Stats
from games.models.transfers import Transfer
from games.models.upkeep import Chore, Report
from games.models.usage import UsageDay
from games.models.words import RemovedWord, Role, Seed, Word, WordList

__all__ = [
    "Chore",
    "Edition",
    "Game",
    "ImportedTotals",
    "Language",
    "Puzzle",
    "RemovedWord",
    "Report",
    "Role",
    "Seed",
    "Site",
    "SitePicture",
    "Stats",
    "Transfer",
    "UsageDay",
    "Word",
    "WordList",
]

__getattr__ = old_paths.moved_names(__name__)
