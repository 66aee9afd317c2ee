from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.editing import EditingForm
from games import outbound
from games.leagues.digest import services
from games.leagues.models import MAX_URL_LENGTH, Webhook
from games.web.forms import hours


class SecretInput(forms.TextInput):
    """A text input whose value is never written back into the page."""

    def format_value(self, value: Any) -> None:
        return None


class WebhookForm(EditingForm, forms.Form):
    """The digest's settings. A field that is left empty keeps its `initial` value."""

    webhook_url = forms.CharField(
        label=_("Webhook URL"),
        max_length=MAX_URL_LENGTH,
        widget=SecretInput(
            {"inputmode": "url", "autocomplete": "off", "spellcheck": "false", "dir": "ltr"}
        ),
    )
    service = forms.ChoiceField(
        label=_("Chat service"),
        required=False,
        choices=[
            ("", _("Detect from the URL")),
            *((slug, service.name) for slug, service in services.SERVICES.items()),
        ],
    )
    hour = forms.TypedChoiceField(label=_("Time"), choices=hours, coerce=int, required=False)
    language = forms.ChoiceField(
        label=_("Language"), choices=lambda: settings.LANGUAGES, required=False
    )

    def __init__(self, data: Any, *, webhook: Webhook | None, initial: dict[str, Any]) -> None:
        super().__init__(data, auto_id="digest_%s", initial=initial)
        self.webhook = webhook
        address = self.fields["webhook_url"]
        address.required = webhook is None
        if webhook:
            address.help_text = _("Leave empty to keep the current URL.")
        if not settings.SOLDLE_OUTBOUND_HOSTS:  # then the address always tells the service
            del self.fields["service"]

    def clean_webhook_url(self) -> str:
        url: str = self.cleaned_data["webhook_url"]
        if self.webhook and not url:
            return self.webhook.url
        if services.is_retired(url):
            raise forms.ValidationError(services.TEAMS_HAS_RETIRED_IT)
        if not outbound.is_allowed(url, services.HOSTS):
            raise forms.ValidationError(
                _(
                    "Paste the full https URL of a Slack, Discord, Teams or Google Chat webhook. "
                    "For Mattermost, this site’s administrator must first add its host to "
                    "SOLDLE_OUTBOUND_HOSTS."
                )
            )
        if (service := services.by_host(url)) and not service.has_path(url):
            raise forms.ValidationError(
                _("That is a %(service)s URL, but not an incoming webhook."),
                params={"service": service.name},
            )
        return url

    def clean(self) -> None:
        super().clean()
        if self.errors and self["webhook_url"].data and not self.has_error("webhook_url"):
            self.add_error("webhook_url", _("Paste the URL again before you save."))

    def chosen(self) -> dict[str, Any]:
        """Return the valid form's values, as keyword arguments for `webhooks.save`."""
        given = {name: value for name, value in self.cleaned_data.items() if value != ""}
        url, values = given["webhook_url"], {**self.initial, **given}
        return {
            "url": url,
            "service": self._service(url, given.get("service")),
            "hour": values["hour"],
            "language": values["language"],
        }

    def _service(self, url: str, picked: str | None) -> str:
        if known := services.by_host(url):
            return known.slug
        if self.webhook and url == self.webhook.url:
            return picked or self.webhook.service
        return picked or services.by_path(url).slug
