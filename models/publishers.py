"""The places that a source can come from."""

import os
import shutil
import subprocess
import tarfile
import urllib.request
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path

from tqdm import tqdm

from models.sources import Cache, FetchError, Source

SILENCE_SECONDS = 20


def by_hand(source: Source) -> str:
    return f"put {source.name} in a folder, and set MODELS to that folder"


@dataclass(frozen=True)
class WebFile(Source):
    folder_url: str

    def fetch(self, target: Path, cache: Cache) -> None:
        url = f"{self.folder_url}/{self.name}"
        try:
            with (urllib.request.urlopen(url, timeout=SILENCE_SECONDS) as response,
                  target.open("wb") as file,
                  tqdm.wrapattr(file, "write", total=response.length, disable=None) as counted):
                shutil.copyfileobj(response, counted)
        except (OSError, HTTPException) as error:
            raise FetchError(f"cannot download {url}: {error}\n"
                             f"  Try again, or {by_hand(self)}.") from error


@dataclass(frozen=True)
class CondaPackage(Source):
    """The archive itself: installing it would write the local prefix into its binaries."""

    platform: str

    def fetch(self, target: Path, cache: Cache) -> None:
        if not shutil.which("micromamba"):
            raise FetchError(f"{self.name} comes from conda-forge ({self.platform})\n"
                             f"  Install micromamba, or {by_hand(self)}.")
        package_version_build = self.name.removesuffix(".conda").removesuffix(".tar.bz2")
        root = target.parent / "micromamba"
        # An empty base environment: `create` would list its own in the home folder for good.
        (root / "conda-meta").mkdir(parents=True)
        command = ["micromamba", "install", "--yes", "--download-only", "--no-deps",
                   "--root-prefix", str(root), "--name", "base",
                   "--override-channels", "--channel", "conda-forge",
                   "=".join(package_version_build.rsplit("-", 2))]
        environment = os.environ | {"CONDA_PKGS_DIRS": str(root)}
        if subprocess.run(command, env=environment).returncode:
            raise FetchError(f"micromamba cannot download {self.name}\n"
                             f"  Try again, or {by_hand(self)}.")
        next(root.rglob(self.name)).replace(target)


@dataclass(frozen=True)
class TarMember(Source):
    archive: Source

    def fetch(self, target: Path, cache: Cache) -> None:
        try:
            path = cache.get(self.archive)
        except FetchError as error:
            raise FetchError(f"{error}\n  Or {by_hand(self)}.") from error
        with tarfile.open(path, "r|*") as archive:
            member = next(member for member in archive if Path(member.name).name == self.name)
            archive.makefile(member, target)
