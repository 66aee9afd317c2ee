from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import render

from accounts import limits
from games.join import codes
from games.models.short_codes import MAX_TYPED
from games.web.requests import Request
from games.web.responses import personal, see_other, shows_and_takes_forms

BROWSERS_AN_ADDRESS = 10
"""A class shares one IP address, so its limit on wrong codes is this many times a browser's."""


@personal
@shows_and_takes_forms
def join(request: Request) -> HttpResponse:
    typed = request.POST.get("code", "")[:MAX_TYPED]
    if not typed.strip():
        return render(request, "join/page.html")
    # One child who hammers the keys is stopped long before the class is.
    browser = f"join:{request.META.get('CSRF_COOKIE')}"
    address = f"join:{limits.client_address(request)}"
    limits.WRONG_CODES.check(browser)
    limits.WRONG_CODES.check(address, share=BROWSERS_AN_ADDRESS)
    if url := codes.destination(request, typed):
        return see_other(url)
    limits.WRONG_CODES.spend(address, share=BROWSERS_AN_ADDRESS)
    limits.WRONG_CODES.spend(browser)
    context = {"is_wrong": True, "typed": typed if typed.isprintable() else ""}
    return render(request, "join/page.html", context, status=HTTPStatus.UNPROCESSABLE_ENTITY)
