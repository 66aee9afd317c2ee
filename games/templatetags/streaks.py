from django import template

from games.stats import badges_page

register = template.Library()
register.simple_tag(badges_page.address, name="badges_url")
