FROM python:3.12-slim AS build
COPY . /source
RUN python -m venv /opt/mused && /opt/mused/bin/pip install --no-cache-dir /source

FROM python:3.12-slim
RUN useradd --create-home mused && install -d -o mused -m 700 /data
COPY --from=build /opt/mused /opt/mused
ENV PATH=/opt/mused/bin:$PATH MUSED_DATA=/data NUMBA_CACHE_DIR=/data/cache/numba PYTHONUNBUFFERED=1
USER mused
ENTRYPOINT ["mused"]
