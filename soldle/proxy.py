"""An https site is behind a proxy, which may or may not say how the visitor came."""

from django.http import HttpRequest, HttpResponse

from soldle.health import Handler


def assume_https(get_response: Handler) -> Handler:
    """Unless the proxy says http: a silent one would otherwise be redirected to itself for ever."""

    def middleware(request: HttpRequest) -> HttpResponse:
        request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        return get_response(request)

    return middleware
