import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from games.models import Site, SitePicture
from tests.visitor import parse, text

RED = (255, 0, 0)


def encoded(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def upload(content):
    return SimpleUploadedFile("logo.png", content)


def fetch(guest, url):
    return Image.open(io.BytesIO(guest.get(url).content))


@pytest.mark.parametrize(
    ("kind", "mode"), [("PNG", "P"), ("PNG", "RGBA"), ("JPEG", "CMYK"), ("WEBP", "RGB")]
)
def test_the_icons_and_the_preview_are_made_from_the_logo(puzzle, guest, save, kind, mode):
    save(logo=upload(encoded(Image.new("RGB", (300, 200), RED).convert(mode), kind)))
    page = parse(guest.get("/"))
    icons = guest.get("/manifest.webmanifest").json()["icons"]
    sizes = {
        page.select_one(".brand img")["src"]: (96, 64),
        page.select_one("[rel=icon]")["href"]: (48, 48),
        page.select_one("[property='og:image']")["content"]: (1200, 630),
        icons[0]["src"]: (192, 192),
        icons[1]["src"]: (512, 512),
    }
    for url, (width, height) in sizes.items():
        picture = fetch(guest, url)
        assert picture.size == (width, height)
        assert picture.getpixel((width // 2, height // 2)) == pytest.approx(RED, abs=8)


def test_a_phones_photo_is_turned_upright_and_loses_its_metadata(guest, save):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "A camera"})
    save(logo=upload(encoded(Image.new("RGB", (200, 100), RED), "JPEG", exif=exif)))
    logo = fetch(guest, "/site/logo.png")
    assert (logo.size, dict(logo.getexif())) == ((32, 64), {})


def test_a_white_logo_on_nothing_gets_a_dark_ground(guest, save):
    logo = Image.new("RGBA", (50, 50))
    logo.paste("white", (10, 10, 40, 40))
    save(logo=upload(encoded(logo)))
    assert max(fetch(guest, "/site/icon-192.png").getpixel((0, 0))) < 50


def test_a_logo_stays_until_it_is_replaced_or_removed(puzzle, guest, save):
    def address():
        return parse(guest.get("/")).select_one("[rel=icon]")["href"]

    bundled = address()
    save(logo=upload(encoded(Image.new("RGB", (9, 9), RED))))
    first = address()
    save(name="Oakle")
    assert address() == first != bundled
    save(logo=upload(encoded(Image.new("RGB", (9, 9), "blue"))))
    assert address() != first
    save(remove_logo="on")
    assert address() == bundled
    assert not SitePicture.objects.exists()


def test_a_large_photo_is_never_unpacked_at_its_full_size(save, monkeypatch):
    photo, load, widths = encoded(Image.new("L", (5000, 5000)), "JPEG"), Image.Image.load, []
    monkeypatch.setattr(Image.Image, "load", lambda self: widths.append(self.width) or load(self))
    save(logo=upload(photo))
    assert (SitePicture.objects.exists(), max(widths)) == (True, 1250)


BAD = {
    "not a PNG, JPEG or WebP": lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>",
    "Save it as one": lambda: encoded(Image.new("P", (9, 9)), "GIF"),
    "damaged": lambda: encoded(Image.effect_noise((99, 99), 50))[:2000],
    "25 million pixels": lambda: encoded(Image.new("1", (6000, 5000))),
    "9 million for a PNG": lambda: encoded(Image.new("1", (5000, 5000))),
    "5.0\xa0MB": lambda: bytes(6 << 20),
    "transparent": lambda: encoded(Image.new("RGBA", (9, 9))),
    "long and thin": lambda: encoded(Image.new("RGB", (900, 1))),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_logo_is_refused_with_its_cause(save, cause):
    assert cause in text(save(logo=upload(BAD[cause]())), ".field-logo .errorlist")
    assert not Site.objects.exists()


def test_a_refused_form_asks_for_its_logo_again(save):
    response = save(accent="#fff", logo=upload(encoded(Image.new("RGB", (9, 9), RED))))
    assert "choose it again" in text(response, ".field-logo .errorlist")
