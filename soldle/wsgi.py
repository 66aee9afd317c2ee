import os

from django.core.signals import request_started
from django.core.wsgi import get_wsgi_application

from soldle.database import drop_ended_connection

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "soldle.settings")
application = get_wsgi_application()
request_started.connect(drop_ended_connection)
