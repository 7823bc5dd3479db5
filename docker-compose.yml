# MusEd in server mode. See docs/server.md.

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging: { driver: local } # which rotates

x-mused: &mused
  <<: *service
  build: .
  init: true
  cap_drop: [ALL]
  volumes: [data:/data]
  environment:
    DATABASE_URL: postgres://mused:${POSTGRES_PASSWORD:?Set it in .env, in letters and digits}@postgres/mused
    REDIS_URL: redis://:${REDIS_PASSWORD:-${POSTGRES_PASSWORD:-}}@redis
    MUSED_URL: ${MUSED_URL:-http://localhost:8000}
    # Only the host's loopback and these containers reach the port, so whatever forwards a request is the proxy.
    FORWARDED_ALLOW_IPS: 127.0.0.1,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    # Passed on where .env sets them.
    MUSED_HOSTS:
    MUSED_HSTS_SECONDS:
    MUSED_SECRET_KEY:
    MUSED_S3_BUCKET:
    MUSED_S3_ENDPOINT:
    MUSED_S3_REGION:
    MUSED_S3_ADDRESSING:
    MUSED_S3_ACCESS_KEY:
    MUSED_S3_SECRET_KEY:
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

x-background: &background
  <<: *mused
  stop_grace_period: 30s # for the job in hand
  healthcheck:
    test: [CMD-SHELL, "find /tmp/heartbeat -newermt '30 seconds ago' | grep -q ."]
    interval: 10s
    start_period: 10m # It waits for `web` to upgrade the database, and then warms up.

services:
  proxy:
    <<: *service
    profiles: [proxy] # A school with a proxy of its own leaves this one out.
    build: { context: ., target: proxy }
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    ports: ["80:80", "443:443"]
    volumes: [proxy:/proxy, ./certificates:/certificates:ro]
    environment:
      MUSED_URL:
      MUSED_TLS:
    healthcheck:
      test: [CMD-SHELL, 'curl -fsS -m 5 -o /dev/null --insecure --connect-to ::127.0.0.1: "$${MUSED_URL%/}/api/session"']
      interval: 15s
      start_period: 10m

  web:
    <<: *mused
    command: serve --host 0.0.0.0 --no-workers
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      # This route reads the database. /api/health would also fail for want of a worker.
      test:
        - CMD
        - python
        - -c
        - |
          from urllib.request import Request, urlopen
          urlopen(Request("http://127.0.0.1:8000/api/session", headers={"X-Forwarded-Proto": "https"}), timeout=5)
      interval: 10s
      start_period: 10m # An upgrade backs the database up and migrates it first.

  quick-worker:
    <<: *background
    command: worker quick --heartbeat /tmp/heartbeat

  slow-worker:
    <<: *background
    command: worker slow --heartbeat /tmp/heartbeat

  sweeper:
    <<: *background
    command: sweeper --heartbeat /tmp/heartbeat

  postgres:
    <<: *service
    image: postgres:17
    # By default its log quotes the statement and the row behind each error.
    command: postgres -c log_error_verbosity=terse -c log_min_error_statement=panic
    shm_size: 256m
    volumes: [postgres:/var/lib/postgresql/data]
    environment:
      POSTGRES_USER: mused
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, mused]
      interval: 5s
      start_period: 2m

  redis:
    <<: *service
    image: redis:7
    # The job table is the truth, so Redis has nothing to keep.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:-${POSTGRES_PASSWORD:-}}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:-${POSTGRES_PASSWORD:-}}
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s

volumes:
  data:
  postgres:
  proxy:
