from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import PROTECT, Count
from django.db.models.deletion import get_candidate_relations_to_delete
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.urls import URLPattern, path, reverse
from django.utils.text import capfirst
from django.views.decorators.csrf import csrf_exempt

from accounts.editing import EditingAdmin, fingerprint
from accounts.receipts import takes_receipt
from games.models import Role, Seed, Word, WordList
from games.web.admin import links
from games.web.responses import csv_download
from games.words import exporting, restoring
from games.words.admin.import_page import ImportPage
from games.words.bundles import bundle_of
from games.words.forms import WordListForm
from games.words.signals import announce_change

SHOWN_OBSTACLES = 10


@admin.register(WordList)
class WordListAdmin(EditingAdmin):
    form = WordListForm
    purpose = (
        "Each edition takes its words from a list. Import a file to create a list or add to one."
    )
    list_display = ["name", "slug", "language", "size", "is_public"]
    search_fields = ["name", "slug"]
    show_facets = admin.ShowFacets.NEVER

    def get_readonly_fields(self, request: HttpRequest, obj: WordList | None = None) -> list[str]:
        if obj is None:
            return []
        if obj.slug == obj.language:  # sets and challenges find a language's main list by these
            return ["contents", "language", "slug"]
        fixed = ["contents"]
        # Keys were folded by this language's alphabet, here and in the lists that rely on this.
        if obj.words.exists() or WordList.objects.filter(also_accepts=obj).exists():
            fixed.append("language")
        # Upgrades find a bundled list by its slug.
        if Seed.objects.filter(name=f"list:{obj.slug}").exists():
            fixed.append("slug")
        return fixed

    def get_fields(self, request: HttpRequest, obj: WordList | None = None) -> list[Any]:
        return [*WordListForm.Meta.fields, *(["contents"] if obj else [])]

    def get_prepopulated_fields(
        self, request: HttpRequest, obj: WordList | None = None
    ) -> dict[str, Any]:
        return {} if obj else {"slug": ["name"]}

    def save_model(self, request: HttpRequest, obj: WordList, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if change and {"also_accepts", "is_dictionary"} & set(form.changed_data):
            for note in announce_change(obj):
                messages.warning(request, note)

    @admin.display(description="words")
    def size(self, word_list: WordList) -> str:
        count = f"{word_list.words.count():,}"
        return links({_words_url(word_list): count})

    @admin.display(description="words")
    def contents(self, word_list: WordList) -> str:
        counts = dict(word_list.words.values_list("role").annotate(words=Count("*")))
        labels = zip(Role.values, ["Answers", "Guesses", "Blocked"], strict=True)
        return links(
            {
                _words_url(word_list, role__exact=role): f"{label}: {counts.get(role, 0):,}"
                for role, label in labels
            }
        )

    def get_deleted_objects(
        self, objs: Iterable[WordList], request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """Summarise a deletion by counting the words, since Django would list every one."""
        lists = list(objs)
        words = Word.objects.filter(word_list__in=lists).count()
        lacking = {"word"} if words and not request.user.has_perm("games.delete_word") else set()
        names = [f"Word list: {each}" for each in lists]
        return names, {"word lists": len(lists), "words": words}, lacking, obstacles(lists)

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("import/", guard(csrf_exempt(self.import_words)), name="games_wordlist_import"),
            path("<int:pk>/export/", guard(self.export_words), name="games_wordlist_export"),
            path("<int:pk>/restore/", guard(self.restore_words), name="games_wordlist_restore"),
            *super().get_urls(),
        ]

    @takes_receipt
    def import_words(self, request: HttpRequest) -> HttpResponse:
        return ImportPage(self, request).respond()

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        stored = context["original"] and WordList.objects.filter(pk=context["object_id"]).first()
        context["may_restore"] = stored and _may_restore(request) and bundle_of(stored)
        return super().render_change_form(request, context, *args, **kwargs)

    @takes_receipt
    def restore_words(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not _may_restore(request):
            raise PermissionDenied
        word_list = get_object_or_404(WordList, pk=pk)
        if not (bundle := bundle_of(word_list)):
            raise Http404
        edits = restoring.edits(word_list, bundle)
        remove_added, shown = "remove_added" in request.POST, fingerprint(edits)
        undoes_work = edits.changed or edits.deleted or (remove_added and edits.added)
        is_outdated = undoes_work and request.POST.get("shown", shown) != shown
        if is_outdated:
            messages.warning(
                request, "Nothing was reset, because the list changed while this page was open."
            )
        if is_outdated or "confirm" not in request.POST:
            title = f"Reset “{word_list}” to its original words?"
            context = {"title": title, "opts": self.opts, "word_list": word_list, "edits": edits}
            context["shown"] = shown
            template = "admin/games/wordlist/restore.html"
            return render(request, template, self.admin_site.each_context(request) | context)
        notes = restoring.restore(word_list, edits, remove_added=remove_added)
        done = (
            f"Reset to the original words: {len(edits.changed):,} changed back, "
            f"{len(edits.deleted):,} restored, "
            f"{len(edits.added):,} added word{pluralize(edits.added)} "
            f"{'removed' if remove_added else 'kept'}."
        )
        self.log_change(request, word_list, done)
        messages.success(request, done)
        for note in notes:
            messages.warning(request, note)
        return redirect("admin:games_wordlist_change", word_list.pk)

    def export_words(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.admin_site.get_model_admin(Word).has_view_permission(request):
            raise PermissionDenied
        word_list = get_object_or_404(WordList, pk=pk)
        return csv_download(f"{word_list.slug}.csv", exporting.as_csv(word_list))


def _may_restore(request: HttpRequest) -> bool:
    return request.user.has_perms([f"games.{verb}_word" for verb in ("add", "change", "delete")])


def _words_url(word_list: WordList, **filters: str) -> str:
    query = {"word_list__id__exact": str(word_list.pk)} | filters
    return reverse("admin:games_word_changelist", query=query)


def obstacles(lists: list[WordList]) -> list[str]:
    """The first few editions, puzzles and other lists that need these lists."""
    found = []
    relations: Iterable[Any] = get_candidate_relations_to_delete(WordList._meta)
    for relation in relations:
        if relation.on_delete is PROTECT:
            model = relation.related_model
            users = model._base_manager.filter(**{f"{relation.field.name}__in": lists})
            kind = capfirst(model._meta.verbose_name)
            found += [f"{kind}: {each}" for each in users[:SHOWN_OBSTACLES]]
    return found
