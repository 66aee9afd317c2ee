# The Procfile's stack, with its PostgreSQL and Redis. Settings go in .env: see docs/hosts.md.
name: soldle

x-soldle: &soldle
  build: .
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgres://soldle@postgres/soldle
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?Set it in .env}
    PORT: "8000"
    REDIS_URL: redis://redis
    SOLDLE_DATA_DIR: /data
  volumes:
    - data:/data
  healthcheck:
    disable: true # the image's check is for the web server
  init: true
  restart: unless-stopped
  depends_on:
    release:
      condition: service_completed_successfully
    redis:
      condition: service_started

services:
  release:
    <<: *soldle
    command: soldle prepare
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *soldle
    ports:
      - 127.0.0.1:${PORT:-8000}:8000
    healthcheck:
      interval: 10s # the image has the check itself

  worker:
    <<: *soldle
    command: celery -A soldle worker --concurrency 1

  beat:
    <<: *soldle
    command: celery -A soldle beat

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: soldle
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # By TCP, which the image's first-run set-up does not listen on.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, soldle]
      interval: 5s
      start_period: 60s
    restart: unless-stopped

  redis:
    image: redis:7
    command: [redis-server, --save, ""] # it holds only what may be lost
    restart: unless-stopped

volumes:
  data:
  postgres:
