"""The one form at /admin/site/."""

import hashlib
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.template.defaultfilters import filesizeformat

from games.models import Edition, Site, SitePicture
from games.models.site import DEFAULT_NAME
from games.site import colours
from games.site.origins import OriginsField
from games.site.signups import new_invitation
from games.web.forms import LineField

WIDE = {"class": "vTextField"}
EDITIONS = ["home_edition", "only_own_editions"]
ACCESS = ["signups", "members_only", "turned_off", "frame_origins"]
PAGES = {
    "about": "Leave it empty to show a short description of the game.",
    "privacy": "Leave it empty to show a list of the data that the site stores.",
    "terms": "",
}
ONLY_OWN = (
    "No page leads to Classic or the other games that come with Soldle, and their reminders and "
    "league digests pause. Nothing is deleted, and they can still be played at their own addresses."
)
FAMILY_SAFE = (
    "Blocks rude words in guesses and in new nicknames, usernames, league names and challenges. "
    "A blocked guess doesn’t use up a try, and a puzzle’s own answer is always accepted. Nothing "
    "already saved is changed. No filter catches every rude word or unkind remark."
)


class SiteForm(forms.ModelForm):  # type: ignore[type-arg]
    name = LineField(
        max_length=40,
        required=False,
        widget=forms.TextInput(WIDE),
        help_text="Shown in page titles, shared results and emails, and on the home screen. Keep "
        "it short.",
    )
    logo = forms.FileField(
        required=False,
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp"}),
        help_text="PNG, JPEG or WebP, up to 3000 × 3000 pixels. "
        "Also used for the site’s icons and link previews.",
    )
    remove_logo = forms.BooleanField(label="Remove the logo", required=False)
    accent = forms.CharField(
        label="Accent colour",
        max_length=20,
        required=False,
        help_text="For buttons and links, such as #1d4f91. The tiles keep their colours.",
    )
    contact = LineField(
        max_length=200,
        required=False,
        widget=forms.TextInput(WIDE),
        help_text="Where players can get help: a name, an email address or a web address.",
    )
    home_edition = forms.ModelChoiceField(
        Edition.objects.filter(is_active=True),
        required=False,
        empty_label="Default",
        help_text="The game on the front page. The default is Classic or, with “Only my editions”, "
        "your first listed edition.",
    )
    signups = forms.ChoiceField(
        label="Sign-up",
        choices=Site.Signups.choices,
        required=False,
        help_text="Who can create an account. The invitation link appears here once you save.",
    )
    replace_invitation = forms.BooleanField(
        label="Replace the invitation link",
        required=False,
        help_text="The old link stops working. Accounts created with it are not affected.",
    )
    members_only = forms.BooleanField(
        required=False, help_text="Nobody can play without signing in. Guests’ games are kept."
    )
    turned_off = forms.MultipleChoiceField(
        label="Features",
        choices=[(value, f"Turn off {label.lower()}") for value, label in Site.Feature.choices],
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Turning a feature off hides its pages and links. Nothing is deleted.",
    )
    frame_origins = OriginsField(
        label="Sites that can embed the game",
        required=False,
        help_text="One per line, such as https://learn.example.org. Each edition’s page has "
        "the code to paste into them. To play on another domain, this site must be on https.",
    )

    class Meta:
        model = Site
        fields = ["name", "accent", "contact", *EDITIONS, *ACCESS, "family_safe", *PAGES]
        help_texts = PAGES | {"only_own_editions": ONLY_OWN, "family_safe": FAMILY_SAFE}
        widgets = dict.fromkeys(PAGES, forms.Textarea({"rows": 6, "class": "vLargeTextField"}))

    def clean_name(self) -> str:
        return str(self.cleaned_data["name"]) or DEFAULT_NAME

    def clean_signups(self) -> str:
        return str(self.cleaned_data["signups"] or self.instance.signups)

    def clean_accent(self) -> str:
        if not (typed := self.cleaned_data["accent"]):
            return ""
        if not (accent := colours.parse(typed)):
            raise forms.ValidationError("Enter the colour as a hex code, such as #1d4f91.")
        if colours.contrast(accent, colours.WHITE) < colours.READABLE:
            darker = colours.readable_on(colours.WHITE, accent)
            raise forms.ValidationError(
                f"A button’s white text would be unreadable on {accent}: their contrast is under "
                f"{colours.READABLE} to 1. The nearest readable shade is {darker}."
            )
        return accent

    def clean_logo(self) -> dict[str, bytes]:
        from games.site import logo  # late, so that only this form makes a worker load Pillow

        file: UploadedFile | None = self.cleaned_data["logo"]
        if file is None:
            return {}
        if (file.size or 0) > logo.MAX_BYTES:
            limit = filesizeformat(logo.MAX_BYTES)
            raise forms.ValidationError(f"That file is too large: the limit is {limit}.")
        try:
            return logo.make_pictures(file)
        except logo.LogoError as error:
            raise forms.ValidationError(str(error)) from None

    def clean(self) -> dict[str, Any] | None:
        if self.errors and self.cleaned_data.get("logo"):  # a browser does not keep the choice
            self.add_error("logo", "The logo is fine, but choose it again before you save.")
        return super().clean()

    def set_invitation(self) -> None:
        if self.cleaned_data["replace_invitation"] or not self.instance.invitation:
            self.instance.invitation = new_invitation()

    def save_logo(self) -> None:
        """Store or remove the logo's pictures. A new logo wins over "Remove the logo"."""
        pictures = self.cleaned_data["logo"]
        if not (pictures or self.cleaned_data["remove_logo"]):
            return
        SitePicture.objects.all().delete()
        SitePicture.objects.bulk_create(SitePicture(*picture) for picture in pictures.items())
        stamp = hashlib.sha256(b"".join(pictures.values())).hexdigest()[:12]
        self.instance.logo_stamp = stamp if pictures else ""
