"""The default model through SQL, beside the same networks in Python with OpenCV's usual calls."""

import os
import statistics
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import psycopg

MODELS = Path(os.environ["BUILD"]) / "models"
LONDON = Path(os.environ["FACE_DATA"]) / "london"
PHONE = (3000, 4000)

Work = Callable[[bytes], object]


class Peer:
    """With `longest_side`, it detects in a smaller copy, as a careful user would."""

    def __init__(self, longest_side: int = max(PHONE)) -> None:
        self.longest_side = longest_side
        self.detector = cv2.FaceDetectorYN.create(str(MODELS / "yunet.onnx"), "", (320, 320), 0.6)
        self.aligner = cv2.FaceRecognizerSF.create(str(MODELS / "mbf.onnx"), "")
        self.network = cv2.dnn.readNetFromONNX(str(MODELS / "mbf.onnx"))

    def __call__(self, photo: bytes) -> object:
        picture = decoded(photo)
        scale = min(1, self.longest_side / max(picture.shape))
        seen = picture if scale == 1 else cv2.resize(picture, None, fx=scale, fy=scale)
        self.detector.setInputSize(seen.shape[1::-1])
        _, faces = self.detector.detect(seen)
        if faces is None:
            return None
        chip = self.aligner.alignCrop(picture, faces[0] / scale)
        self.network.setInput(cv2.dnn.blobFromImage(chip, 1 / 127.5, mean=[127.5] * 3, swapRB=True))
        return self.network.forward()


def decoded(photo: bytes) -> Any:
    return cv2.imdecode(np.frombuffer(photo, np.uint8), cv2.IMREAD_COLOR)


def from_a_phone(picture: Any) -> bytes:
    """Grain gives the file a camera's size, which is what decoding costs."""
    grain = np.random.default_rng(1).normal(0, 4, (*PHONE[::-1], 3))
    grainy = np.clip(cv2.resize(picture, PHONE) + grain, 0, 255).astype(np.uint8)
    return bytes(cv2.imencode(".jpg", grainy, [cv2.IMWRITE_JPEG_QUALITY, 90])[1])


def seconds(work: Work, photo: bytes) -> float:
    start = time.perf_counter()
    work(photo)
    return time.perf_counter() - start


def race(title: str, photos: Sequence[bytes], ours: Work, peers: dict[str, Work]) -> None:
    """They take turns, after an untimed round."""
    rounds = [[seconds(work, photo) for work in (ours, *peers.values())]
              for photo in (photos[-1], *photos)]
    own, *others = (statistics.median(times) for times in zip(*rounds[1:]))
    ratios = [f"  {name} {1000 * other:.1f} ms: {other / own:.1f}x"
              for name, other in zip(peers, others)]
    print(f"{title:<40} {1000 * own:7.1f} ms", *ratios)


def main() -> None:
    cv2.setNumThreads(1)
    connection = psycopg.connect(autocommit=True)
    connection.execute("CREATE EXTENSION face_gaussian")

    def asking(query: str, finds_face: bool = True) -> Work:
        def ask(photo: bytes) -> None:
            rows = connection.execute(query, [photo], binary=True).fetchall()
            if any(row[0] for row in rows) != finds_face:
                raise RuntimeError(f"{query} gave a wrong answer")
        return ask

    subject = "SELECT face_try_embed(%b, 'mbf')"
    everyone = "SELECT embedding FROM face_embed_all(%b, 'mbf')"
    london = [path.read_bytes() for path in sorted(LONDON.glob("*/*.jpg"))]
    portraits = [from_a_phone(decoded(photo)[:, 64:448]) for photo in london[:14:2]]
    shoulders = [from_a_phone(np.tile(decoded(photo)[420:], (14, 2, 1))) for photo in london[:14:2]]
    usual: dict[str, Work] = {"OpenCV": Peer()}
    both = usual | {"shrunk to 640": Peer(640)}
    race("512 pixels, face_embed", london, asking(subject), usual)
    race("512 pixels, face_embed_all", london, asking(everyone), usual)
    race("12 megapixels, face_embed", portraits, asking(subject), both)
    race("12 megapixels, face_embed_all", portraits, asking(everyone), both)
    race("12 megapixels, no face, face_embed", shoulders, asking(subject, False), both)
    race("12 megapixels, no face, face_embed_all", shoulders, asking(everyone, False), both)


if __name__ == "__main__":
    main()
