"""Which static files are collected, and how they are stored."""

from pathlib import PurePath
from typing import Any

import rcssmin
import rjsmin
from django.contrib.staticfiles import apps
from django.core.files.base import ContentFile, File
from whitenoise.storage import CompressedManifestStaticFilesStorage

MINIFIERS = {"css": rcssmin.cssmin, "js": rjsmin.jsmin}


class StaticFilesConfig(apps.StaticFilesConfig):
    """Leaves out libraries' files that no page uses: compressing them slows the first start."""

    ignore_patterns = [
        *apps.StaticFilesConfig.ignore_patterns,
        "htm*-4*.js",
        "htmx-2.js",
        "django_htmx/ext/*",
        # The admin loads these only when debugging, and then from their source folders.
        "admin/js/vendor/jquery/jquery.js",
        "admin/js/vendor/select2/select2.full.js",
        "admin/js/vendor/xregexp/xregexp.js",
        "admin/css/vendor/select2/select2.css",
        "admin/img/gis/*",
        "LICENSE*",
        "README.txt",
    ]


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed, precompressed files. Soldle's own CSS and JavaScript are minified too."""

    support_js_module_import_aggregation = True

    def _save(self, name: str, content: "File[Any]") -> str:
        if minify := MINIFIERS.get(PurePath(name).parts[0]):
            content.seek(0)
            content = ContentFile(minify(content.read()))
        return str(super()._save(name, content))
