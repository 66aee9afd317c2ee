from pathlib import PurePath
from typing import Any

import rcssmin
import rjsmin
from django.core.files.base import ContentFile, File
from whitenoise.storage import CompressedManifestStaticFilesStorage

MINIFIERS = {"css": rcssmin.cssmin, "js": rjsmin.jsmin}


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed, precompressed files. Soldle's own lose their comments and spaces on the way."""

    support_js_module_import_aggregation = True

    def _save(self, name: str, content: "File[Any]") -> str:
        if minify := MINIFIERS.get(PurePath(name).parts[0]):
            content.seek(0)
            content = ContentFile(minify(content.read()))
        return str(super()._save(name, content))
