"""Makes the bar's logo, the icons and the link preview from one uploaded picture."""

import io
from typing import IO

from PIL import Image, ImageOps, UnidentifiedImageError

FORMATS = ["PNG", "JPEG", "WEBP"]
MAX_BYTES = 5 * 1024 * 1024
MAX_PIXELS = 25_000_000
MAX_UNPACKED_PIXELS = 3000 * 3000
"""A JPEG can be unpacked at a smaller size. Any other picture takes memory for every pixel."""
LARGEST_KEPT = (1200, 1200)
IN_THE_BAR = (160, 64)
"""The logo's size in the top bar, doubled for high-density screens."""
CANVASES = {
    "icon-48": ((48, 48), 1.0),
    # A phone may crop its icon to a circle.
    "icon-192": ((192, 192), 0.7),
    "icon-512": ((512, 512), 0.7),
    "preview": ((1200, 630), 0.7),
}
"""Each picture's size, and how much of it the logo takes."""


class LogoError(Exception):
    """The message is for the admin, and names the cause."""


def make_pictures(file: IO[bytes]) -> dict[str, bytes]:
    """Return each picture as a new PNG, so the upload's metadata, such as GPS, is never served."""
    logo = _read(file)
    pictures = {name: _centred(logo, *canvas) for name, canvas in CANVASES.items()}
    pictures["logo"] = _centred(logo, ImageOps.contain(logo, IN_THE_BAR).size, 1)
    return {name: _as_png(picture) for name, picture in pictures.items()}


def _read(file: IO[bytes]) -> Image.Image:
    too_large = (
        f"That picture is too large: the limit is {MAX_PIXELS // 10**6} million pixels for a JPEG, "
        f"and {MAX_UNPACKED_PIXELS // 10**6} million for a PNG or WebP."
    )
    try:
        logo: Image.Image = Image.open(file, formats=FORMATS)
        pixels = logo.width * logo.height
        logo.draft(None, LARGEST_KEPT)
        if pixels > MAX_PIXELS or logo.width * logo.height > MAX_UNPACKED_PIXELS:
            raise LogoError(too_large)
        ImageOps.exif_transpose(logo, in_place=True)
        logo = logo.convert("RGBA")
    except Image.DecompressionBombError:
        raise LogoError(too_large) from None
    except UnidentifiedImageError:
        raise LogoError("That is not a PNG, JPEG or WebP picture. Save it as one.") from None
    except (OSError, SyntaxError, ValueError):
        raise LogoError("That picture is damaged or incomplete.") from None
    if not (drawn := logo.getbbox()):
        raise LogoError("That picture is completely transparent.")
    logo = logo.crop(drawn)
    if max(logo.size) > 20 * min(logo.size):
        raise LogoError("That picture is too long and thin for an icon.")
    logo.thumbnail(LARGEST_KEPT)
    return logo


def _centred(logo: Image.Image, size: tuple[int, int], share: float) -> Image.Image:
    fitted = ImageOps.contain(logo, (round(size[0] * share), round(size[1] * share)))
    canvas = Image.new("RGB", size, _background(logo))
    canvas.paste(fitted, ((size[0] - fitted.width) // 2, (size[1] - fitted.height) // 2), fitted)
    return canvas


def _background(logo: Image.Image) -> str:
    """Return white, or a dark colour if the logo is white on a transparent background."""
    on_white = Image.alpha_composite(Image.new("RGBA", logo.size, "white"), logo)
    darkest = next(level for level, count in enumerate(on_white.convert("L").histogram()) if count)
    return "#26221b" if darkest > 220 else "white"


def _as_png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG", optimize=True)
    return file.getvalue()
