"""The services of docker-compose.yml as plain processes, each with a data folder of its own, as on many machines."""

import os
import shlex
import subprocess
import sys
from contextlib import contextmanager

import boto3
import yaml
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from tests.live_server import MUSED, ROOT, environment, free_port, wait_until

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text(encoding="utf-8"))["services"]


@contextmanager
def running(command, folder, variables):
    """It writes to `log` in its folder."""
    folder.mkdir()
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, cwd=folder, env=variables, stdout=log, stderr=log) as process,
    ):
        try:
            yield process
        finally:
            process.kill()


def _here(text):
    """A container's /tmp is the process's working folder."""
    return text.replace("/tmp/", "./")


def service(name, folder, variables, *options):
    command = shlex.split(_here(SERVICES[name]["command"]).replace("0.0.0.0", "127.0.0.1"))
    return running([*MUSED, *command, *options], folder / name, environment(folder / name / "data", **variables))


def is_healthy(name, folder, *, port=8000, **variables):
    kind, *words = (_here(word).replace(":8000", f":{port}") for word in SERVICES[name]["healthcheck"]["test"])
    command = ["sh", "-c", words[0].replace("$$", "$")] if kind == "CMD-SHELL" else [sys.executable, *words[1:]]
    variables["PATH"] = os.environ["PATH"]
    return subprocess.run(command, cwd=folder / name, env=variables, capture_output=True).returncode == 0


def proxy(caddy, folder, *, url, web_port):
    """The Caddyfile, kept to loopback and with certificates of its own making."""
    config = (ROOT / "Caddyfile").read_text().replace("web:8000", f"127.0.0.1:{web_port}")
    local = "admin off\ndefault_bind 127.0.0.1\nauto_https disable_redirects"
    (folder / "Caddyfile").write_text(config.replace("admin off", local).replace("15s", "0s"))
    variables = {"MUSED_URL": url, "MUSED_TLS": "internal", "HOME": str(folder / "proxy")}
    return running([caddy, "run", "--config", folder / "Caddyfile"], folder / "proxy", variables)


@contextmanager
def bucket_server(weed, folder):
    """SeaweedFS on loopback. Gives the settings that lead MusEd to an empty bucket."""
    key, secret = "school-key", "made-up-bucket-secret"
    names = [f"{part}.port{kind}" for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")]
    ports = {name: free_port() for name in names}
    command = [weed, "server", "-dir=.", "-ip=127.0.0.1", "-master.telemetry=false", "-master.peers=none", "-s3"]
    command += ["-s3.port.iceberg=0", "-filer.localSocket=filer.sock", "-s3.localSocket=s3.sock"]
    command += ["-master.volumeSizeLimitMB=64", "-volume.max=32", "-volume.minFreeSpace=0"]
    command += [f"-{name}={port}" for name, port in ports.items()]
    endpoint, no_metadata = f"http://127.0.0.1:{ports['s3.port']}", {"AWS_EC2_METADATA_DISABLED": "true"}
    once = Config(retries={"total_max_attempts": 1})
    s3 = boto3.client("s3", endpoint_url=endpoint, aws_access_key_id=key, aws_secret_access_key=secret, config=once)

    def has_bucket():
        try:
            return s3.create_bucket(Bucket="school")
        except (BotoCoreError, ClientError):
            return False

    with running(command, folder / "s3", {"AWS_ACCESS_KEY_ID": key, "AWS_SECRET_ACCESS_KEY": secret, **no_metadata}):
        wait_until(has_bucket)
        s3.close()
        settings = {"BUCKET": "school", "ENDPOINT": endpoint, "ACCESS_KEY": key, "SECRET_KEY": secret}
        yield {f"MUSED_S3_{name}": value for name, value in settings.items()} | no_metadata
