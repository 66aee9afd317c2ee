"""One public origin, so that `www.` and the bare host never keep separate histories."""

from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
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
