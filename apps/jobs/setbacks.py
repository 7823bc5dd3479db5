"""Telling trouble that will pass, such as a database restart or a full disk, from a fault in the job itself."""

import errno

from botocore.exceptions import BotoCoreError, ClientError
from django.db import InterfaceError, OperationalError

from mused_engine.errors import InputError

DATABASE_TROUBLE = (OperationalError, InterfaceError)
"""It is down, full or busy, or chose this transaction to break a deadlock."""

STORAGE_TROUBLE = {errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.EROFS, errno.ESTALE, errno.EMFILE, errno.ENFILE}


def may_pass(error: BaseException | None) -> bool:
    """Libraries wrap errors in their own, so causes count too.

    A refusal stands, whatever its cause: FFmpeg reports a file that is cut short as an I/O error.
    """
    if isinstance(error, InputError):
        return False
    if isinstance(error, ClientError):
        return bool(error.response.get("ResponseMetadata", {}).get("HTTPStatusCode", 0) >= 500)
    return error is not None and (
        isinstance(error, (*DATABASE_TROUBLE, BotoCoreError, ConnectionError, TimeoutError))
        or (isinstance(error, OSError) and error.errno in STORAGE_TROUBLE)
        or may_pass(error.__cause__)
    )
