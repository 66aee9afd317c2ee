"""What a visitor sees when a request cannot be served."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.endswith("incorrect.") and "guess" in request.POST and request.resolver_match:
        # The player has signed in since this board was drawn. Play nothing; show the true one.
        view, args, kwargs = request.resolver_match
        request.method = "GET"
        response: HttpResponse = view(request, *args, **kwargs)
        if response.status_code == HTTPStatus.OK:
            response.status_code = HTTPStatus.CONFLICT
        return response
    return render(request, "403_csrf.html", status=403)
