"""pg_face scan, beside the same networks in a plain Python loop."""

import subprocess
import tempfile
import time
from pathlib import Path

import cv2
import psycopg

from networks import LONDON, Peer, decoded, from_a_phone

PHOTOS = 20
FILES = 100_000


def scan(library: str, folder: Path) -> float:
    start = time.perf_counter()
    subprocess.run(["pg_face", "scan", library, folder], check=True)
    return time.perf_counter() - start


def from_phones(folder: Path) -> None:
    for i, photo in enumerate(sorted(LONDON.glob("*/*.jpg"))[:PHOTOS]):
        (folder / f"{i}.jpg").write_bytes(from_a_phone(decoded(photo.read_bytes())[:, 64:448]))
    ours = scan("phones", folder) / PHOTOS
    print(f"12 megapixels: {1000 * ours:.0f} ms a photo")
    for threads in (1, 2):
        cv2.setNumThreads(threads)
        peer = Peer()
        start = time.perf_counter()
        for photo in folder.iterdir():
            peer(photo.read_bytes())
        theirs = (time.perf_counter() - start) / PHOTOS
        print(f"  OpenCV on {threads} threads: {1000 * theirs:.0f} ms, {theirs / ours:.1f}x")


def unchanged(folder: Path) -> None:
    """Copies of one small picture with no face, so that the first scan is short."""
    corner = decoded((LONDON / "001/neutral.jpg").read_bytes())[:8, :8]
    picture = bytes(cv2.imencode(".png", corner)[1])
    for i in range(FILES):
        path = folder / str(i // 500) / f"{i}.png"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(picture)
    scan("many", folder)
    print(f"{FILES} unchanged files: {scan('many', folder):.2f} s")


def main() -> None:
    psycopg.connect(autocommit=True).execute("CREATE EXTENSION IF NOT EXISTS face_gaussian")
    for part in (from_phones, unchanged):
        with tempfile.TemporaryDirectory() as folder:
            part(Path(folder))


if __name__ == "__main__":
    main()
