# Nomicweb on PostgreSQL and Redis, for a proxy on this machine to put behind HTTPS. See docs/server.md.
name: nomicweb

x-site: &site
  build: .
  init: true
  restart: unless-stopped
  environment:
    SECRET_KEY: ${SECRET_KEY:?set it in .env, as docs/server.md shows}
    ALLOWED_HOSTS: ${ALLOWED_HOSTS:?set it in .env to the host name of the site}
    DATABASE_URL: postgres://nomicweb:${POSTGRES_PASSWORD:?set it in .env}@postgres/nomicweb
    REDIS_URL: redis://redis/0
    SITE_URL: ${SITE_URL:-}
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
    EMAIL_REPLY_TO: ${EMAIL_REPLY_TO:-}
    MAILBOX_URL: ${MAILBOX_URL:-}
    EMAIL_CONNECTIONS: ${EMAIL_CONNECTIONS:-}
    OUTBOUND_HOSTS: ${OUTBOUND_HOSTS:-}
    HSTS_PRELOAD: ${HSTS_PRELOAD:-false}
    TRUSTED_PROXIES: ${TRUSTED_PROXIES:-1}
    WEB_CONCURRENCY: ${WEB_CONCURRENCY:-2}
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }
  logging: &logging
    driver: local

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: nomicweb
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username nomicweb
      interval: 5s
      start_period: 60s
    logging: *logging

  redis:
    # Nothing is saved: the database holds every deadline and unsent message.
    image: redis:7
    command: redis-server --save ""
    restart: unless-stopped
    healthcheck:
      test: redis-cli ping
      interval: 5s
    logging: *logging

  migrate:
    <<: *site
    command: nomicweb manage migrate --no-input
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *site
    command: gunicorn --config python:nomicweb.gunicorn --bind 0.0.0.0:8000
    ports: ["127.0.0.1:${PORT:-8000}:8000"]
    volumes: ["backups:/backups"]
    healthcheck:
      # This also fails when beat or the workers that resolve turns have stopped.
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://localhost:8000/healthz')"]
      interval: 15s
      start_period: 60s

  beat:
    <<: *site
    command: celery --app nomicweb --quiet beat

  sweep:
    <<: *site
    command: celery --app nomicweb --quiet worker --queues sweep --pool solo

  turns:
    <<: *site
    command: celery --app nomicweb --quiet worker --queues turns --concurrency 2

  # These two give way to deadlines and pages: by cpu_shares among containers, and by nice outside them.
  computers:
    <<: *site
    cpu_shares: 128
    command: nice celery --app nomicweb --quiet worker --queues computers --concurrency 1 --prefetch-multiplier 1

  mail:
    <<: *site
    cpu_shares: 64
    command: nice -n 19 celery --app nomicweb --quiet worker --queues mail --pool solo

  # These two are idle unless EMAIL_REPLY_TO is set. A mailbox that hangs holds up only the second.
  replies:
    <<: *site
    command: celery --app nomicweb --quiet worker --queues replies --pool solo

  mailbox:
    <<: *site
    command: celery --app nomicweb --quiet worker --queues mailbox --pool solo

  # Web Push and chat channels, with a thread each.
  webhooks:
    <<: *site
    cpu_shares: 128
    command: nice celery --app nomicweb --quiet worker --queues webhooks --pool threads --concurrency 2

  # Computers trying a club's proposal. It gets only what the others leave.
  background:
    <<: *site
    cpu_shares: 2
    command: nice -n 19 celery --app nomicweb --quiet worker --queues background --pool solo

volumes:
  postgres:
  backups:
