"""One public origin, so that `www.` and the bare host never keep separate histories."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost, MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.http.request import split_domain_port

from soldle.health import Handler


def redirect_to_public_origin(get_response: Handler) -> Handler:
    host = urlsplit(settings.SOLDLE_URL).hostname
    if not host:
        raise MiddlewareNotUsed
    twin = host.removeprefix("www.") if host.startswith("www.") else f"www.{host}"

    def middleware(request: HttpRequest) -> HttpResponse:
        if split_domain_port(request.get_host())[0] != twin:
            return get_response(request)
        return HttpResponsePermanentRedirect(
            settings.SOLDLE_URL + request.get_full_path(), preserve_request=True
        )

    return middleware


def origin_context(request: HttpRequest) -> dict[str, Callable[[], str]]:
    """For the picture in a link's preview, which needs a whole address."""

    def origin() -> str:
        try:
            return settings.SOLDLE_URL or f"{request.scheme}://{request.get_host()}"
        except DisallowedHost:
            return ""

    return {"origin": origin}
