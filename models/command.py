"""The command line."""

import argparse
import os
import sys
from collections.abc import Mapping
from pathlib import Path

from models.items import Item, install
from models.sources import Cache, FetchError


def main(items: Mapping[str, Item]) -> None:
    parser = argparse.ArgumentParser(
        prog="fetch-models",
        description="Fetches models from their publishers into $BUILD/fetched.",
        epilog="MODELS=FOLDER supplies any of the publishers' files without a download.")
    parser.add_argument("names", nargs="*", metavar="NAME",
                        help=f"{', '.join(items)} (by default, all)")
    names = parser.parse_args().names or list(items)
    if unknown := [name for name in names if name not in items]:
        parser.error(f"cannot fetch {', '.join(unknown)}: choose from {', '.join(items)}")
    supplied = Path(os.environ["MODELS"]) if os.environ.get("MODELS") else None
    if supplied and not supplied.is_dir():
        parser.error(f'MODELS is "{supplied}", which is not a folder')

    os.umask(0o022)  # The server reads the models as another user.
    fetched = Path(os.environ["BUILD"], "fetched")
    cache = Cache(fetched / "sources", supplied)
    failures = []
    for name in names:
        try:
            install(items[name], cache, fetched)
        except (FetchError, OSError) as error:
            failures.append(f"fetch-models: {name} failed: {error}")
    if failures:
        sys.exit("\n".join(failures))
