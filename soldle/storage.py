from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed, precompressed files, with the imports between ES modules hashed too."""

    support_js_module_import_aggregation = True
