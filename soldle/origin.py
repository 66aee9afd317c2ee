"""One public origin, so that a site's other host names never keep separate histories."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost, MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.http.request import split_domain_port

from soldle.health import Handler


def redirect_to_public_origin(get_response: Handler) -> Handler:
    if not settings.SOLDLE_URL:
        raise MiddlewareNotUsed
    host, _ = split_domain_port(urlsplit(settings.SOLDLE_URL).netloc)

    def middleware(request: HttpRequest) -> HttpResponse:
        if split_domain_port(request.get_host())[0] == host:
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
