"""Words in the admin."""

import sys
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.paginator import Paginator
from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize

from accounts.editing import EditingAdmin
from games.models import Role, Word, WordList
from games.models.puzzles import MAX_LENGTH
from games.models.words import WordQuerySet
from games.rules.refusals import ForeignCharacter
from games.words import editing
from games.words.admin.filters import ListFilter
from games.words.admin.paginator import WordPaginator
from games.words.forms import WordForm
from games.words.spelling import MIN_WORD_LENGTH

# Shown after every edit, whether or not the word is scheduled, so that it gives away no answer.
DAYS_FOLLOW = "The change also applies to any day with this word that nobody has played yet."

PLACE_FIELDS = ["latitude", "longitude", "stands_for"]


class LengthFilter(admin.SimpleListFilter):
    """Filters by length. The choices are fixed, since finding them would read every word."""

    title = parameter_name = "length"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        lengths = map(str, range(MIN_WORD_LENGTH, MAX_LENGTH + 1))
        return [*((each, each) for each in lengths), ("more", f"{MAX_LENGTH + 1} or more")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Word]) -> QuerySet[Word]:
        match self.value():
            case None:
                return queryset
            case "more":
                return queryset.filter(length__gt=MAX_LENGTH)
            case length if length.isdecimal() and len(length) < 3:
                return queryset.filter(length=int(length))
        return queryset.none()


@admin.register(Word)
class WordAdmin(EditingAdmin):
    form = WordForm
    purpose = (
        "An answer can be the word of the day. A guess is only accepted as a guess. A blocked "
        "word is not accepted at all."
    )
    list_display = ["text", "word_list", "length", "role", "clue"]
    list_filter = [("word_list", ListFilter), "role", LengthFilter]
    list_select_related = ["word_list"]
    search_fields = ["key"]
    search_help_text = "Search by the start of a word. Accents are optional."
    actions = ["make_answers", "make_guesses", "block", "delete_selected"]
    # The order of an index. Any other order, or any further count, reads every word.
    ordering = ["word_list_id", "key"]
    sortable_by = ()
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def get_paginator(
        self, request: HttpRequest, queryset: QuerySet[Any], *args: Any, **kwargs: Any
    ) -> "Paginator[Any]":
        """Use WordPaginator for words only, since Django also pages a word's history."""
        kind = WordPaginator if queryset.model is Word else Paginator
        return kind(queryset, *args, **kwargs)

    def get_fieldsets(self, request: HttpRequest, obj: Word | None = None) -> Any:
        """Fold away what only a place needs, unless this word is one."""
        is_place = obj and (obj.latitude is not None or obj.stands_for)
        usual = [name for name in WordForm.Meta.fields if name not in PLACE_FIELDS]
        place = {"fields": PLACE_FIELDS, "classes": [] if is_place else ["collapse"]}
        return [(None, {"fields": usual}), ("For a game of Places", place)]

    def get_readonly_fields(self, request: HttpRequest, obj: Word | None = None) -> list[str]:
        return ["word_list"] if obj else []

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Word], search_term: str
    ) -> tuple[QuerySet[Word], bool]:
        if not search_term.strip():
            return queryset, False
        # Each language folds its own way: ñ is n in English, and itself in Spanish.
        lists: dict[str, list[int]] = {}
        for word_list in WordList.objects.all():
            try:
                lists.setdefault(word_list.alphabet.for_phrases.fold(search_term), []).append(
                    word_list.pk
                )
            except ForeignCharacter:
                continue
        wanted = Q(pk__in=[])
        for start, ids in lists.items():
            wanted |= Q(word_list__in=ids) & _starts_with(start)
        return queryset.filter(wanted), False

    def lock(self, obj: Word) -> None:
        """Lock the word's list, which every change to a word takes first."""
        WordList.objects.select_for_update(no_key=True).filter(pk=obj.word_list_id).exists()

    def save_model(self, request: HttpRequest, obj: Word, form: Any, change: bool) -> None:
        if form.has_changed():
            notes: list[str] = []
            editing.save(obj, notes=notes)
            if change:
                messages.info(request, DAYS_FOLLOW)
            _show(request, notes)

    def delete_model(self, request: HttpRequest, obj: Word) -> None:
        notes: list[str] = []
        editing.delete(Word.objects.filter(pk=obj.pk), notes=notes)
        _show(request, notes)

    @admin.action(description="Make selected words answers", permissions=["change"])
    def make_answers(self, request: HttpRequest, words: WordQuerySet) -> None:
        self._set_role(request, words, Role.ANSWER, "Set the role of {} to answer.")

    @admin.action(description="Make selected words guesses only", permissions=["change"])
    def make_guesses(self, request: HttpRequest, words: WordQuerySet) -> None:
        self._set_role(request, words, Role.GUESS, "Set the role of {} to guess.")

    @admin.action(description="Block selected words", permissions=["change"])
    def block(self, request: HttpRequest, words: WordQuerySet) -> None:
        self._set_role(request, words, Role.BLOCKED, "Blocked {}.")

    @admin.action(description="Delete selected words", permissions=["delete"])
    def delete_selected(self, request: HttpRequest, words: WordQuerySet) -> HttpResponse | None:
        """Delete words in bulk. Django's own action would list and log each one."""
        if request.POST.get("post"):
            notes: list[str] = []
            with transaction.atomic():
                self._record(request, editing.delete(words, notes=notes), "Deleted {}.")
            _show(request, notes)
            return None
        context = {
            "title": "Delete these words?",
            "opts": self.opts,
            "counts": editing.count_by_list(words).items(),
            "selected": request.POST.getlist(ACTION_CHECKBOX_NAME),
            "select_across": request.POST.get("select_across", "0"),
        }
        template = "admin/games/word/delete_many.html"
        return render(request, template, self.admin_site.each_context(request) | context)

    @transaction.atomic
    def _set_role(self, request: HttpRequest, words: WordQuerySet, role: str, done: str) -> None:
        unblocked = 0 if role == Role.BLOCKED else words.filter(role=Role.BLOCKED).count()
        notes: list[str] = []
        self._record(request, editing.set_role(words, role, notes=notes), done)
        _show(request, notes)
        if unblocked:
            messages.warning(request, f"That unblocked {_words(unblocked)}.")

    def _record(self, request: HttpRequest, counts: dict[WordList, int], done: str) -> None:
        """Log a bulk change as one line in each list's history, and tell the editor."""
        for word_list, count in counts.items():
            self.log_change(request, word_list, done.format(_words(count)))
        total = sum(counts.values())
        self.message_user(
            request, done.format(_words(total)) if total else "No words needed changing."
        )


def _show(request: HttpRequest, notes: list[str]) -> None:
    for note in notes:
        messages.warning(request, note)


def _starts_with(start: str) -> Q:
    if connection.vendor == "sqlite":
        # Its LIKE uses no index. A range does, and is exact since SQLite orders by code point.
        return Q(key__gte=start, key__lt=start + chr(sys.maxunicode))
    return Q(key__startswith=start)


def _words(count: int) -> str:
    return f"{count:,} word{pluralize(count)}"
