"""The zip file of a OneRoster export."""

from pathlib import PurePosixPath

from apps.classrooms.roster.headers import ROLE, SOURCE_ID, STATUS, header_key
from mused_engine.errors import InputError
from mused_engine.tables.model import Table
from mused_engine.tables.reading import read_tables
from mused_engine.zips import ZIP_SIGNATURE, unzip

_USERS, _ROLES = "users.csv", "roles.csv"


def oneroster_users(data: bytes) -> Table | None:
    """Its table of users, or None for any other file."""
    if not data.startswith(ZIP_SIGNATURE):
        return None
    members = unzip(data, wanted=lambda path: PurePosixPath(path).name.lower() in (_USERS, _ROLES))
    files = {PurePosixPath(path).name.lower(): content for path, content in members}
    if len(files) < len(members):
        raise InputError("roster_several_exports", "The zip file holds several users.csv files. Import one at a time.")
    if _USERS not in files:
        return None
    users = read_tables(files[_USERS])[0]
    if _column(users, ROLE) is not None or _ROLES not in files:
        return users
    return _students(users, read_tables(files[_ROLES])[0])


def _students(users: Table, roles: Table) -> Table:
    """OneRoster 1.2 keeps the roles in a file of their own."""
    user, role, status = (_column(roles, key) for key in ("usersourcedid", ROLE, STATUS))
    students = {row.at(user) for row in roles.rows if row.at(role) == "student" and row.at(status) != "tobedeleted"}
    header, *body = users.rows
    source_id = _column(users, SOURCE_ID)
    return Table(users.name, [header, *(row for row in body if row.at(source_id) in students)])


def _column(table: Table, key: str) -> int | None:
    return next((column for column, cell in enumerate(table.rows[0].cells) if header_key(cell) == key), None)
