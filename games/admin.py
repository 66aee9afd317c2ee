"""Registers the game's own admin pages. Django finds a feature's in its folder."""

import games.schedule.admin.editions
import games.site.admin
import games.words.admin.languages
import games.words.admin.reports
import games.words.admin.word_lists
import games.words.admin.words  # noqa: F401
