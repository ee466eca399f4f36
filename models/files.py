"""Checksums, and files that appear whole or not at all."""

import hashlib
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def checksum(path: Path) -> str:
    """The SHA-256 of a file, or of the names and checksums of what a folder holds."""
    if path.is_dir():
        listing = "".join(f"{checksum(child)} {child.name}\n" for child in sorted(path.iterdir()))
        return hashlib.sha256(listing.encode()).hexdigest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_sound(path: Path, sha256: str) -> bool:
    return path.exists() and checksum(path) == sha256


def copy(target: Path, source: Path) -> None:
    shutil.copyfile(source, target)


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A temporary folder on the file system of `parent`, so that a move out of it is atomic."""
    parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=parent) as folder:
        yield Path(folder)


def move(path: Path, target: Path) -> None:
    if target.is_dir():
        shutil.rmtree(target)
    target.parent.mkdir(exist_ok=True)
    path.replace(target)
