FROM caddy:2 AS proxy
RUN apk add --no-cache curl && adduser -D -u 1000 tls && install -d -o tls -m 700 /proxy
COPY Caddyfile /etc/caddy/Caddyfile
ENV XDG_DATA_HOME=/proxy XDG_CONFIG_HOME=/proxy
USER tls

FROM python:3.12-slim AS build
COPY . /source
WORKDIR /source
ENV PIP_NO_CACHE_DIR=1
RUN python -m venv /opt/mused \
    && python -c "import manage; manage.install_cpu_torch('/opt/mused/bin/python')" \
    && /opt/mused/bin/pip install .

FROM python:3.12-slim
RUN useradd --create-home --uid 1000 mused && install -d -o mused -m 700 /data
COPY --from=build /opt/mused /opt/mused
ENV PATH=/opt/mused/bin:$PATH MUSED_DATA=/data NUMBA_CACHE_DIR=/data/cache/numba PYTHONUNBUFFERED=1
USER mused
ENTRYPOINT ["mused"]
