from django.contrib.staticfiles import apps


class StaticFilesConfig(apps.StaticFilesConfig):
    """Leaves out libraries' files that no page uses: compressing them slows the first start."""

    ignore_patterns = [
        *apps.StaticFilesConfig.ignore_patterns,
        "htm*-4*.js",
        "htmx-2.js",
        "django_htmx/ext/*",
    ]
