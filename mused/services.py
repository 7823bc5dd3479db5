"""Where server mode's database, queue and bucket are. A mistake is named without being quoted: it may be a password."""

import sys
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import environ

env = environ.Env()


def service_url(variable: str) -> str:
    """Empty if the variable is not set."""
    url: str = env.str(variable, "").strip()
    if not url:
        return ""
    with suppress(ValueError):
        parts = urlsplit(url)
        # A bare / ? or # in a password ends the host early, and the rest would be taken for a port or a name.
        if "://" in url and parts.scheme and "@" not in parts.path + parts.query + parts.fragment:
            return url
    sys.exit(f"{variable} is not a URL. In a password, write / as %2F, ? as %3F and # as %23.")


def postgresql(url: str) -> dict[str, Any]:
    if env.DB_SCHEMES.get(urlsplit(url).scheme) != "django.db.backends.postgresql":
        sys.exit("DATABASE_URL must start with postgres://. Leave it unset for SQLite.")
    database: dict[str, Any] = env.db_url_config(url)
    # Left to retry for minutes, the pool doubles its pauses, and stays down long after PostgreSQL is back.
    pool = {"min_size": 1, "max_size": 20, "reconnect_timeout": 5}
    database["OPTIONS"] = {"connect_timeout": 5, **database.get("OPTIONS", {}), "pool": pool}
    return {**database, "CONN_HEALTH_CHECKS": True}


def bucket() -> dict[str, str | None]:
    """The options of apps.core.bucket.Bucket, or none if files stay in the data folder."""
    if not (name := env.str("MUSED_S3_BUCKET", "")):
        return {}
    keys = {option: env.str(f"MUSED_S3_{option.upper()}", "") for option in ("access_key", "secret_key")}
    if not all(keys.values()):
        sys.exit("MUSED_S3_BUCKET needs MUSED_S3_ACCESS_KEY and MUSED_S3_SECRET_KEY.")
    return {
        "bucket_name": name,
        "endpoint_url": service_url("MUSED_S3_ENDPOINT") or None,
        "region_name": env.str("MUSED_S3_REGION", "") or None,
        "addressing_style": env.str("MUSED_S3_ADDRESSING", "") or "auto",
        **keys,
    }
