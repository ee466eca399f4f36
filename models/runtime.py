"""Unpacks what the build needs of conda-forge's ONNX Runtime."""

import tarfile
import zipfile
from pathlib import Path, PurePosixPath

import zstandard

LICENCES = "info/licenses"


def unpack(target: Path, package: Path) -> None:
    with zipfile.ZipFile(package) as outer:
        compressed = outer.read(f"pkg-{package.stem}.tar.zst")
    stream = zstandard.ZstdDecompressor().stream_reader(compressed)
    with tarfile.open(fileobj=stream, mode="r|") as archive:
        for member in archive:
            if place := place_of(PurePosixPath(member.name)):
                (target / place).parent.mkdir(parents=True, exist_ok=True)
                archive.makefile(member, target / place)


def place_of(member: PurePosixPath) -> PurePosixPath | None:
    if member.match("include/onnxruntime/core/session/*.h") or member.match("libonnxruntime.so.1"):
        return member
    if member.is_relative_to(LICENCES):
        # Each bundled library has its own, in a folder such as eigen-src.
        bundled = member.parent.name.endswith("-src")
        owner = member.parent.name.removesuffix("-src") if bundled else "onnxruntime"
        return PurePosixPath("licences", f"{owner}.{member.name}")
    return None
