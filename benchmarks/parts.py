"""The command line of a benchmark that can be run in part."""

import argparse
from collections.abc import Iterable


def parser_of(description: str | None, parts: Iterable[str]) -> argparse.ArgumentParser:
    """Its `parts` are those that were named, or all of them."""
    names = list(parts)

    def known(name: str) -> str:
        if name not in names:
            raise argparse.ArgumentTypeError(f"{name} is not one of {', '.join(names)}")
        return name

    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", type=known, default=names, metavar="PART", help=", ".join(names))
    return parser
