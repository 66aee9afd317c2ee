FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/soldle && /opt/soldle/bin/pip install --no-cache-dir -c constraints.txt '.[sentry]'

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home --home-dir /data soldle && install -d -m 700 -o soldle /data
COPY --from=build /opt/soldle /opt/soldle
ENV PATH=/opt/soldle/bin:$PATH SOLDLE_DATA_DIR=/data container=oci
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --start-period=2m \
  CMD python -c "from urllib.request import urlopen; urlopen('http://127.0.0.1:${PORT:-8000}/healthz')"
CMD ["sh", "-c", "exec soldle serve --host 0.0.0.0 --port ${PORT:-8000} ${WEB_CONCURRENCY:+--workers $WEB_CONCURRENCY}"]
