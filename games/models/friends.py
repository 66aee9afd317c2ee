"""Where releases 0.1.0 and 0.2.0 kept these names. Their migrations still import it."""

from games.challenges.models import Challenge, ChallengeManager
from games.leagues.models import FormerMember, League, Member, Reaction, Winner
from games.models.codes import new_code

__all__ = [
    "Challenge",
    "ChallengeManager",
    "FormerMember",
    "League",
    "Member",
    "Reaction",
    "Winner",
    "new_code",
]
