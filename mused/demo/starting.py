"""Building the demo in a process of its own, so that the web process never loads the analyses."""

import multiprocessing

import click
from django.conf import settings
from filelock import FileLock

from mused.startup import load_django


def build_demo_once() -> None:
    from apps.accounts.models import User

    with FileLock(settings.DATA_DIR / "demo.lock"):
        if User.objects.exists():
            return
        click.echo("Making up a school and assessing its takes… 正在生成演示学校……", err=True)
        builder = multiprocessing.get_context("spawn").Process(target=_build, daemon=True)
        builder.start()
        builder.join()
        if builder.exitcode:
            raise click.ClickException("The demo could not be built.")


def _build() -> None:
    load_django()
    from mused.demo.building import build

    build()
