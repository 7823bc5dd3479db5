"""What the engine says about input that it cannot use, or can use only with a doubt."""

import msgspec

Params = dict[str, str | int | float]


class Notice(msgspec.Struct, frozen=True):
    """A message for a person. The page translates `code` with `params`; `message` is the English for everyone else."""

    code: str
    message: str
    params: Params = {}


class InputError(Exception):
    """The input is at fault, and the message names the cause."""

    def __init__(self, code: str, message: str, **params: str | int | float) -> None:
        super().__init__(message)
        self.notice = Notice(code, message, params)
