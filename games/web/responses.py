"""What every view's response has in common."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from http import HTTPStatus
from typing import Any, Concatenate, ParamSpec

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from games.web.requests import Request

P = ParamSpec("P")
View = Callable[Concatenate[Request, P], HttpResponse]

shows_and_takes_forms = require_http_methods(["GET", "HEAD", "POST"])


def personal(view: View[P]) -> View[P]:
    """Decorate a view whose response is for one player only, so that no cache stores it."""

    @wraps(view)
    def wrapper(request: Request, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        response = view(request, *args, **kwargs)
        response["Cache-Control"] = "no-store"
        response["Vary"] = "HX-Request"
        return response

    return wrapper


def json_errors(view: View[P]) -> View[P]:
    """Mark a view as an API, so that errors such as a rate limit are answered in JSON too."""
    view.json_errors = True  # type: ignore[attr-defined]
    return view


@contextmanager
def unless_gone(rows: QuerySet[Any]) -> Iterator[None]:
    """Surround a deletion, so that a second tap, which finds nothing to delete, is not a 404."""
    try:
        yield
    except (Http404, ObjectDoesNotExist):
        if rows.exists():  # it is someone else's
            raise


def form_status(form: BaseForm) -> HTTPStatus:
    return HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK


def csv_download(filename: str, text: str) -> HttpResponse:
    """Send CSV as a download, with the byte-order mark that Excel needs to read it as UTF-8."""
    return HttpResponse(
        text.encode("utf-8-sig"),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, filename)},
    )


def see_other(url: str) -> HttpResponse:
    return HttpResponseRedirect(url, status=HTTPStatus.SEE_OTHER)


def go_to(request: Request, url: str) -> HttpResponse:
    """Send the browser to another page, whether it or htmx asked."""
    return HttpResponseClientRedirect(url) if request.htmx else see_other(url)
