"""The publishers' files, and the cache that keeps them."""

import sys
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

from models import files


class FetchError(Exception):
    """A failure that the user can act on."""


@dataclass(frozen=True)
class Source(ABC):
    name: str  # as the publisher names the file
    sha256: str

    @abstractmethod
    def fetch(self, target: Path, cache: "Cache") -> None:
        """Writes the file, in a folder that is free for scratch work."""


@dataclass(frozen=True)
class Cache:
    folder: Path
    supplied: Path | None  # the user's own copies

    def get(self, source: Source) -> Path:
        """The path of a sound copy."""
        cached = self.folder / source.name
        own_copy = self._own_copy(source)
        if not files.is_sound(cached, source.sha256):
            with files.scratch_folder(self.folder) as scratch:
                partial = scratch / source.name
                if own_copy:
                    files.copy(partial, own_copy)
                else:
                    print(f"Fetching {source.name}", file=sys.stderr)
                    source.fetch(partial, self)
                require_checksum(partial, source.sha256, f"the fetched {source.name}")
                files.move(partial, cached)
        return cached

    def _own_copy(self, source: Source) -> Path | None:
        if not self.supplied or not (path := self.supplied / source.name).exists():
            return None
        require_checksum(path, source.sha256, str(path))
        return path


def require_checksum(path: Path, sha256: str, description: str) -> None:
    if (found := files.checksum(path)) != sha256:
        raise FetchError(f"{description} has the wrong SHA-256: {found}, not {sha256}")
