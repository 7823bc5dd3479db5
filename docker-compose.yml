# MusEd in server mode. See docs/server.md.

x-mused: &mused
  build: .
  restart: unless-stopped
  init: true
  volumes: [data:/data]
  environment:
    DATABASE_URL: postgres://mused:${POSTGRES_PASSWORD:?Set it in .env, in letters and digits}@postgres/mused
    REDIS_URL: redis://redis
    MUSED_URL: ${MUSED_URL:-http://localhost:8000}
    # The port is published on the host's loopback alone, so whatever reaches it is the host's own proxy.
    FORWARDED_ALLOW_IPS: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  depends_on:
    web: { condition: service_healthy } # It migrates the database.

services:
  web:
    <<: *mused
    command: serve --host 0.0.0.0 --no-workers
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://localhost:8000/api/session', timeout=5)"]
      interval: 10s
      start_period: 60s
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }

  quick-worker:
    <<: *mused
    command: worker quick

  slow-worker:
    <<: *mused
    command: worker slow

  sweeper:
    <<: *mused
    command: sweeper

  postgres:
    image: postgres:17
    restart: unless-stopped
    volumes: [postgres:/var/lib/postgresql/data]
    environment:
      POSTGRES_USER: mused
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, mused]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # The job table is the truth, so Redis has nothing to keep.

volumes:
  data:
  postgres:
