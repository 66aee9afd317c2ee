release: soldle prepare
web: soldle serve --host ${HOST:-0.0.0.0} --port ${PORT:-8000} ${WEB_CONCURRENCY:+--workers $WEB_CONCURRENCY}
worker: celery -A soldle worker --concurrency 1
beat: celery -A soldle beat
