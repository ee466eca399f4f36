"""The fetcher, with a catalogue of small files from $PUBLISHER that each hold their own name."""

import hashlib
import os
from pathlib import Path

from models import files, publishers
from models.command import main
from models.items import Item, Product
from models.publishers import TarMember, WebFile
from models.sources import Source

PUBLISHER = os.environ["PUBLISHER"]


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def published(name: str, folder: str = "") -> Source:
    return WebFile(name, sha256(name), PUBLISHER + folder)


def shout(target: Path, source: Path) -> None:
    target.write_text(source.read_text().upper())


def converted(source: Source) -> Product:
    return Product(f"models/{source.name}.onnx", sha256(source.name.upper()), shout, [source])


ARCHIVE = WebFile("archive.tar", files.checksum(Path("published/archive.tar")), PUBLISHER)

publishers.SILENCE_SECONDS = 1
main({
    "pair": Item([converted(published("one")), converted(published("two"))]),
    "packed": Item([], unconverted=[TarMember("member", sha256("member"), ARCHIVE)]),
    "half": Item([converted(published("three")), converted(published("absent"))]),
    "forged": Item([converted(published("forged"))]),
    "drifted": Item([Product("models/drifted.onnx", sha256("?"), shout, [published("one")])]),
    "silent": Item([converted(published("four", "/silent"))]),
})
