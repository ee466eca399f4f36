"""The recall that faceknn gives at each setting, for members and strangers, in many galleries."""

import os
import sys
import time
from dataclasses import dataclass

import numpy as np
import psycopg

from populations import Embeddings, Faces, Matrix, Population, Vectors

ROWS = int(os.environ["ROWS"])
SEED = int(os.environ.get("SEED", 1))
SETTINGS = (0.8, 0.9, 0.95, 0.99)
PROBES = 200
TOLERANCE = 0.01


@dataclass(frozen=True)
class Gallery:
    photos: int  # of each person
    copies: int = 1  # of each photo
    # Of a further tenth of the people, who come after the build and are the only members tried.
    newcomers_shift: float | None = None


GALLERIES = {
    "1": Gallery(1), "5": Gallery(5), "50": Gallery(50), "300": Gallery(300),
    "duplicates": Gallery(2, copies=20),
    "newcomers": Gallery(50, newcomers_shift=0), "drift": Gallery(5, newcomers_shift=1),
}


class Table:
    def __init__(self, server: psycopg.Connection, population: Population) -> None:
        self.server = server
        self.population = population
        server.execute("DROP TABLE IF EXISTS items")
        server.execute(f"CREATE UNLOGGED TABLE items (v {population.type}) "
                       "WITH (autovacuum_enabled = off)")

    def add(self, people: Matrix, gallery: Gallery) -> None:
        batches = np.array_split(people, 1 + len(people) * gallery.photos // 5000)
        with self.server.cursor().copy("COPY items (v) FROM STDIN (FORMAT binary)") as copy:
            copy.set_types(["bytea"])
            for batch in batches:
                photos = self.population.photos(batch.repeat(gallery.photos, 0))
                for value in self.population.binary(photos) * gallery.copies:
                    copy.write_row([value])

    def nearest(self, probes: list[bytes], recall: float) -> tuple[list[list[float]], float]:
        """Each probe's first ten distances, and the milliseconds that one search took."""
        self.server.execute(f"SET face_gaussian.recall = {recall}")
        query = b"SELECT v <-> $1 FROM items ORDER BY 1 LIMIT 10"
        start = time.perf_counter()
        results = [self.server.pgconn.exec_params(query, [probe], None, [1]) for probe in probes]
        seconds = time.perf_counter() - start
        found = [[float(result.get_value(row, 0) or "") for row in range(10)] for result in results]
        return found, 1000 * seconds / len(probes)


def report(label: str, table: Table, probes: list[bytes]) -> None:
    """A row counts if it is no farther than the true tenth, since copies tie."""
    truth, milliseconds = table.nearest(probes, 1)
    cells = [f"exact {milliseconds:5.2f} ms"]
    for asked in SETTINGS:
        found, milliseconds = table.nearest(probes, asked)
        recall = np.mean(np.array(found) <= np.array(truth)[:, -1:])
        mark = " " if recall >= asked - TOLERANCE else "!"
        cells.append(f"{asked}: {recall:.3f}{mark}{milliseconds:5.2f} ms")
    print(f"{label:32}", "   ".join(cells), flush=True)


def measure(server: psycopg.Connection, population: Population, name: str) -> None:
    gallery = GALLERIES[name]
    table = Table(server, population)
    people = population.normal(ROWS // gallery.photos // gallery.copies)
    table.add(people, gallery)
    server.execute("CREATE INDEX ON items USING faceknn (v)")
    shift = population.normal(1) * (gallery.newcomers_shift or 0)
    if gallery.newcomers_shift is not None:
        people = population.normal(len(people) // 10 + 1) + shift
        table.add(people, gallery)
    members = population.random.choice(people, PROBES)
    for who, chosen in (("members", members), ("strangers", population.normal(PROBES) + shift)):
        probes = population.binary(population.photos(chosen))
        report(f"{population.name}, {name}, {who}", table, probes)


def main(parts: list[str]) -> None:
    server = psycopg.connect(autocommit=True, options="-c enable_seqscan=off -c jit=off")
    server.execute("CREATE EXTENSION IF NOT EXISTS face_gaussian")
    server.execute("SET maintenance_work_mem = '1GB'")
    kinds: list[type[Population]] = [Embeddings, Vectors, Faces]
    for kind in [kind for kind in kinds if kind.name in parts] or kinds:
        for name in [name for name in GALLERIES if name in parts] or GALLERIES:
            measure(server, kind(SEED), name)


if __name__ == "__main__":
    main(sys.argv[1:])
