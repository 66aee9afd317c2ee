from django.contrib.staticfiles import apps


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
