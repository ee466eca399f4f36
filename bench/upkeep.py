"""faceknn under strain: grown from empty with only autovacuum, and read to any depth."""

import sys
import time
from collections.abc import Sequence

import numpy as np
import psycopg

from populations import Vectors
from recall import GALLERIES, PROBES, ROWS, SEED, Table


def value_of(server: psycopg.Connection, query: str) -> float:
    return float(server.execute(query).fetchall()[0][0])


def megabytes(server: psycopg.Connection) -> float:
    return value_of(server, "SELECT pg_relation_size('items_v_idx') / 2 ^ 20")


def search_times(table: Table, probes: list[bytes]) -> Sequence[float]:
    return [min(table.nearest(probes[:count], recall)[1] for _ in range(5))
            for recall, count in ((1, 20), (0.95, PROBES))]


def growth(server: psycopg.Connection) -> None:
    """Each row has a statement of its own, so that a stall shows."""
    population = Vectors(SEED)
    table = Table(server, population)
    server.execute("ALTER TABLE items SET LOGGED, RESET (autovacuum_enabled)")
    server.execute("CREATE INDEX ON items USING faceknn (v)")
    server.pgconn.prepare(b"add", b"INSERT INTO items VALUES ($1)")
    times = []
    for _ in range(ROWS // 1000):
        for value in population.binary(population.photos(population.normal(200).repeat(5, 0))):
            start = time.perf_counter()
            server.pgconn.exec_prepared(b"add", [value], [1])
            times.append(time.perf_counter() - start)
    print(f"{len(times) / sum(times):.0f} inserts a second; the longest took "
          f"{1000 * max(times):.0f} ms", flush=True)

    server.execute("SELECT pg_stat_force_next_flush()")
    nap = value_of(server, "SELECT setting FROM pg_settings WHERE name = 'autovacuum_naptime'")
    time.sleep(2 * nap)
    while value_of(server, "SELECT count(*) FROM pg_stat_activity "
                           "WHERE backend_type = 'autovacuum worker'"):
        time.sleep(1)
    probes = population.binary(population.photos(population.normal(PROBES)))
    grown = [megabytes(server), *search_times(table, probes)]
    server.execute("REINDEX INDEX items_v_idx")
    fresh = [megabytes(server), *search_times(table, probes)]
    for name, ours, peer in zip(("MB", "ms, exact", "ms at 0.95"), grown, fresh):
        print(f"grown {ours:.2f} against fresh {peer:.2f} {name}: {ours / peer:.2f} times")


def depth(server: psycopg.Connection) -> None:
    """The peer sorts the whole table: only a plan that has seen the filter could skip that."""
    population = Vectors(SEED)
    Table(server, population).add(population.normal(ROWS // 5), GALLERIES["5"])
    server.execute("ALTER TABLE items ADD id serial")
    server.execute("CREATE INDEX ON items USING faceknn (v)")
    server.execute("VACUUM ANALYZE items")
    server.execute("SET max_parallel_workers_per_gather = 0; SET face_gaussian.recall = 1")
    probe = f"'{np.round(population.photos(population.normal(1))[0], 4).tolist()}'"

    def seconds(query: str, is_indexed: bool) -> float:
        server.execute(f"SET enable_seqscan = {not is_indexed}; SET enable_sort = {not is_indexed};"
                       f"SET enable_indexscan = {is_indexed}; SET enable_bitmapscan = {is_indexed}")
        times = []
        for _ in range(2):
            start = time.perf_counter()
            server.execute(f"SELECT count(*) FROM (SELECT id FROM items {query}) AS found")
            times.append(time.perf_counter() - start)
        return min(times)

    order = f"ORDER BY v <=> {probe}"
    whole = seconds(order, False)
    print(f"a scan and sort of every row: {1000 * whole:.0f} ms")
    for query in (*(f"{order} LIMIT {rows}" for rows in (1000, ROWS // 50, ROWS // 5)),
                  order, f"WHERE id % 1000 = 0 {order} LIMIT 10", f"WHERE id < 0 {order} LIMIT 10",
                  f"WHERE v <=> {probe} < 0.01 {order} LIMIT 10"):
        ours, peer = seconds(query, True), seconds(query, False)
        print(f"{query.replace(probe, '$1'):50} {1000 * ours:5.0f} ms: {ours / whole:.2f} times "
              f"that, and {ours / peer:.2f} times the same query with no index")


def main(parts: list[str]) -> None:
    for part in (growth, depth):
        if part.__name__ in parts or not parts:
            with psycopg.connect(autocommit=True, options="-c jit=off") as server:
                server.execute("CREATE EXTENSION IF NOT EXISTS face_gaussian")
                part(server)


if __name__ == "__main__":
    main(sys.argv[1:])
