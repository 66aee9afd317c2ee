from django.contrib import admin

from games.challenges.models import Challenge
from games.web.admin import RemovalAdmin


@admin.register(Challenge)
class ChallengeAdmin(RemovalAdmin):
    purpose = "Words that players have set for their friends. You can look at one, or delete it."
    list_display = ["code", "word", "clue", "language"]
    fields = ["word", "clue", "language"]
    search_fields = ["=code"]

    def word(self, challenge: Challenge) -> str:
        return challenge.deal.answers[0].text

    def clue(self, challenge: Challenge) -> str:
        return challenge.deal.answers[0].clue
