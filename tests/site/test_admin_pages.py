import pytest
from django.contrib import admin
from django.urls import reverse

from games.models import League, Site, WordSet
from tests.visitor import parse, text


def test_each_list_of_the_game_says_what_it_holds(admin_client):
    models = [each._meta for each in admin.site._registry if each is not Site]
    lists = [
        f"admin:games_{each.model_name}_changelist" for each in models if each.app_label == "games"
    ]
    assert (
        len({text(admin_client.get(reverse(name)), "#purpose") for name in lists}) == len(lists) > 0
    )


def test_the_front_page_offers_the_sites_settings_to_whoever_may_change_them(admin_client, editor):
    link = "#shortcuts a[href='/admin/site/']"
    assert parse(admin_client.get("/admin/")).select(link)
    assert not parse(editor.get("/admin/")).select(link)


@pytest.mark.parametrize("model", [League, WordSet])
def test_the_admin_links_to_no_page_that_an_admin_cannot_open(model):
    assert admin.site.get_model_admin(model).get_view_on_site_url(model(pk=1)) is None
