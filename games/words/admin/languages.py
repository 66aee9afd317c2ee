from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.editing import EditingAdmin
from games.languages import languages, reload_languages
from games.locking import lock
from games.models import Language, WordList
from games.web.admin import links
from games.words.admin.import_page import may_import
from games.words.admin.language_form import LanguageForm
from games.words.admin.word_lists import obstacles


@admin.register(Language)
class LanguageAdmin(EditingAdmin):
    """Whoever may import words may also look after languages."""

    form = LanguageForm
    purpose = "Add a language that this site doesn’t have yet, then import its words."
    list_display = ["name", "code", "letters", "words"]
    actions = None

    def has_module_permission(self, request: HttpRequest) -> bool:
        return may_import(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return may_import(request)

    def has_view_permission(self, request: HttpRequest, obj: Language | None = None) -> bool:
        return may_import(request)

    has_change_permission = has_delete_permission = has_view_permission

    @admin.display(description="words")
    def words(self, language: Language) -> str:
        return links({_import_url(language): "Import words"})

    def lock(self, obj: Language) -> None:
        super().lock(obj)
        lock(obj.lists())  # so that no word or puzzle is added between the checks and the save

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        form = context["adminform"].form
        reload_languages()
        if drawn := form.drawn if form.is_bound else languages().get(form.instance.code):
            context["tag"] = drawn.tag
            context["keys"] = [list(map(drawn.alphabet.upper, row)) for row in drawn.keyboard]
        context["show_save_and_add_another"] = False
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Language, form: Any, change: bool) -> None:
        """Save the language with its main list, which sets and challenges need."""
        if change:
            old_code, old_name = form.initial["code"], form.initial["name"]
            lists = WordList.objects.filter(language=old_code)
            lists.bump_version()  # an import that was previewed with the old letters is redrawn
            lists.filter(slug=old_code, name=old_name).update(name=obj.name)
            lists.filter(slug=old_code).update(slug=obj.code)
            lists.update(language=obj.code)
        super().save_model(request, obj, form, change)
        WordList.objects.get_or_create(
            slug=obj.code, defaults={"name": obj.name, "language": obj.code}
        )
        transaction.on_commit(reload_languages)

    def response_add(
        self, request: HttpRequest, obj: Language, post_url_continue: str | None = None
    ) -> HttpResponse:
        if "_continue" in request.POST:
            return super().response_add(request, obj, post_url_continue)
        messages.success(request, f"{obj} was added. Next, import its words.")
        return redirect(_import_url(obj))

    def get_deleted_objects(
        self, objs: Iterable[Language], request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """A language is protected by its lists, unless it has only its own and that is unused."""
        [language] = objs
        lists = list(language.lists())
        names = [f"Word list: {each}" for each in lists]
        protected = names if language.has_words() else obstacles(lists)
        counts = {"languages": 1, "empty word lists": len(lists)}
        return [f"Language: {language}", *names], counts, set(), protected

    def delete_model(self, request: HttpRequest, obj: Language) -> None:
        obj.lists().delete()
        super().delete_model(request, obj)
        transaction.on_commit(reload_languages)


def _import_url(language: Language) -> str:
    main = language.lists().filter(slug=language.code).first()
    return reverse("admin:games_wordlist_import", query={"word_list": main.pk} if main else None)
