"""face_group on synthetic embeddings, under PostgreSQL's default settings."""

import time

import psycopg

from populations import Embeddings
from recall import ROWS, SEED, Gallery, Table


def timed(server: psycopg.Connection, label: str, rows: str) -> None:
    start = time.perf_counter()
    people, loners = server.execute(f"""
        SELECT count(DISTINCT found), count(*) - count(found)
        FROM (SELECT face_group(v, known) OVER () AS found FROM ({rows}) AS faces) AS grouped
    """).fetchall()[0]
    print(f"{label}: {time.perf_counter() - start:.1f} s, {people} people, {loners} loners",
          flush=True)


def main() -> None:
    server = psycopg.connect(autocommit=True)
    server.execute("CREATE EXTENSION IF NOT EXISTS face_gaussian")
    population = Embeddings(SEED)
    table = Table(server, population)
    server.execute("ALTER TABLE items ADD place serial")
    people = population.normal(ROWS // 5)
    table.add(people, Gallery(5))
    table.add(population.random.choice(people, 500), Gallery(1))
    table.add(population.normal(100), Gallery(5))
    some = ROWS * 3 // 10
    timed(server, f"{some} faces of {some // 5} people",
          f"SELECT v, NULL::bigint AS known FROM items WHERE place <= {some}")
    timed(server, f"1000 more, with 100 newcomers, beside {ROWS} of {len(people)}",
          f"SELECT v, CASE WHEN place <= {ROWS} THEN (place + 4) / 5 END AS known FROM items")


if __name__ == "__main__":
    main()
