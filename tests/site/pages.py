"""Visitors in each role, and the pages that the URL table offers them."""

from accounts.models import User
from tests.site.routes import urls
from tests.visitor import Visitor, parse


def visitors(kind):
    """A newcomer, a guest who has guessed, a member, an admin, or the `owner`."""
    if kind == "owner":
        return owner()
    browser = Visitor()
    if kind == "guest":
        browser.play("geese")
    elif kind != "newcomer":
        powers = {"is_staff": kind == "admin", "is_superuser": kind == "admin"}
        browser.force_login(User.objects.get_or_create(username=kind, **powers)[0])
    return browser


def owner():
    """The player of the `values` fixture, with their league and challenge, made an admin."""
    user = User.objects.get(username="victim")
    user.is_staff = user.is_superuser = True
    user.set_password("correct horse")
    user.save()
    browser = Visitor()
    # By its password, or the pages that ask for it again would be missed.
    browser.post("/accounts/login/", {"login": "victim", "password": "correct horse"})
    return browser


def pages(browser, values):
    """The response of each kind of page, by its address."""
    return one_of_each({url: browser.get(url) for url in urls(values)})


def one_of_each(responses):
    """Of responses by their addresses, the first that shows each kind of page."""
    found = {}
    for url, response in responses.items():
        if response.templates and "text/html" in response["Content-Type"]:
            view = response.resolver_match.view_name if response.status_code == 200 else None
            found.setdefault((view, response.templates[0].name), (url, response))
    return dict(found.values())


def canonical(response):
    """The path under which search engines may index a page. Any other page must forbid them."""
    page = parse(response)
    link = page.select_one("[rel=canonical]")
    assert bool(link) != bool(page.select("[name=robots][content*=noindex i], [content^=NONE]"))
    return link and link["href"].removeprefix("http://testserver")
