FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/soldle && /opt/soldle/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home --home-dir /data soldle && install -d -m 700 -o soldle /data
COPY --from=build /opt/soldle /opt/soldle
ENV PATH=/opt/soldle/bin:$PATH SOLDLE_DATA_DIR=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["sh", "-c", "exec soldle serve --host 0.0.0.0 --port ${PORT:-8000} ${WEB_CONCURRENCY:+--workers $WEB_CONCURRENCY}"]
