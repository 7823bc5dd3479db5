"""The folder that holds a school's data, and the small files in it that settings are made from."""

import os
import secrets
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs
from filelock import FileLock

DEFAULT_PORT = 8000
DEMO_PASSWORD_FILE = "demo-password"


def data_folder() -> Path:
    folder = Path(os.environ.get("MUSED_DATA") or platformdirs.user_data_dir("mused", appauthor=False))
    folder = folder.expanduser().resolve()
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (os.access(folder, os.W_OK) and folder.is_dir()):
        sys.exit(f"MusEd cannot keep its data in {folder}. Set MUSED_DATA to a folder that you may write to.")
    return folder


def holds_demo(folder: Path) -> bool:
    return (folder / DEMO_PASSWORD_FILE).exists()


def write_private(path: Path, data: bytes) -> None:
    """Write a file whole or not at all, for this user's eyes only."""
    draft = path.with_suffix(".draft")
    draft.touch(mode=0o600)
    draft.write_bytes(data)
    draft.replace(path)


def secret_key() -> str:
    path = data_folder() / "secret-key"
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            write_private(path, secrets.token_urlsafe(50).encode())
    return path.read_text()


def remember_url(url: str) -> None:
    (data_folder() / "last-url").write_text(url)


def last_url() -> str:
    """Where the server last ran, so that links printed by other commands lead to it."""
    path = data_folder() / "last-url"
    return path.read_text() if path.exists() else f"http://localhost:{DEFAULT_PORT}"
