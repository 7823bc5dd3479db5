"""Keeping the demo apart from the real school. All of this runs before Django's settings are read."""

import os

import click
from django.utils.crypto import get_random_string

from mused.data_folder import DEMO_PASSWORD_FILE, data_folder, holds_demo, write_private

OF_THE_REAL_SCHOOL = ("DATABASE_URL", "REDIS_URL", "MUSED_S3_BUCKET", "MUSED_SECRET_KEY")
LOGINS = {"Administrator 管理员": "demo-admin", "Teacher 教师": "demo-teacher", "Student 学生": "demo-student"}


def enter_demo_folder() -> None:
    """From here on, this process and its children know only the demo's data."""
    folder = data_folder() / "demo"
    if not holds_demo(folder) and any(folder.glob("*")):
        raise click.ClickException(f"{folder} holds something other than the demo. Move it away first.")
    for name in OF_THE_REAL_SCHOOL:
        os.environ.pop(name, None)
    os.environ["MUSED_DATA"] = str(folder)
    if not holds_demo(folder):
        password = "-".join(get_random_string(4, "abcdefghjkmnpqrstuvwxyz") for _ in range(3))
        write_private(data_folder() / DEMO_PASSWORD_FILE, password.encode())


def demo_password() -> str:
    return (data_folder() / DEMO_PASSWORD_FILE).read_text()


def print_logins() -> None:
    click.echo("This is a made-up school. Delete its folder to start afresh.\n这是一所虚构的演示学校。登录账号：\n")
    for role, username in LOGINS.items():
        click.echo(f"    {username:14}{role}")
    click.secho(f"\n    Password 密码: {demo_password()}\n", bold=True)
