from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def sso_provider() -> str:
    """The provider's name, or nothing on a site without single sign-on."""
    return settings.SOLDLE_OIDC_NAME if settings.SOLDLE_OIDC_URL else ""


@register.simple_tag
def sso_domains() -> str:
    """The only domains that single sign-on admits, or nothing if it admits everyone."""
    return ", ".join(settings.SOLDLE_OIDC_DOMAINS)
