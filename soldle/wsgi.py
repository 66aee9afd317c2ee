import json
import os
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.handlers.wsgi import WSGIRequest
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "soldle.settings")
_django = get_wsgi_application()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    # Django reads this header's parameters before any middleware could answer for a bad one.
    if ";" in environ.get("CONTENT_TYPE", ""):
        try:
            WSGIRequest(environ)
        except (LookupError, ValueError):
            # In JSON, since only a script would send it.
            start_response("400 Bad Request", [("Content-Type", "application/json")])
            message = "The Content-Type names an encoding that cannot be read."
            return [json.dumps({"error": "bad_request", "message": message}).encode()]
    return _django(environ, start_response)
