"""What a user asks for by name, and how its files are made."""

import platform
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from models import files
from models.sources import Cache, FetchError, Source, require_checksum


@dataclass(frozen=True)
class Product:
    path: str  # a file or a folder, under fetched/
    sha256: str
    write: Callable[..., None]  # takes the path to write, and then that of each source
    sources: Sequence[Source] = ()


@dataclass(frozen=True)
class Item:
    products: Sequence[Product]
    unconverted: Sequence[Source] = ()  # read by the build from the cache
    processor: str | None = None


def install(item: Item, cache: Cache, fetched: Path) -> None:
    """Makes the products that are missing or out of date: all of them, or none."""
    if item.processor not in (None, platform.machine()):
        raise FetchError(f"it is built for {item.processor}, and this is {platform.machine()}\n"
                         "  Install your own build of it, and fetch the other items by name.")
    for source in item.unconverted:
        cache.get(source)
    with files.scratch_folder(fetched) as scratch:
        made = {}
        for product in item.products:
            sources = [cache.get(source) for source in product.sources]
            target = fetched / product.path
            if not files.is_sound(target, product.sha256):
                print(f"Making {product.path}", file=sys.stderr)
                made[target] = partial = scratch / target.name
                product.write(partial, *sources)
                require_checksum(partial, product.sha256, f"the converted {target.name}")
        for target, partial in made.items():
            files.move(partial, target)
