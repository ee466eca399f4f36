"""How an exact search of 128-number vectors scales: to ten times the rows, and to two processes."""

import psycopg

from populations import Vectors
from recall import ROWS, SEED, Gallery, Table


def main() -> None:
    server = psycopg.connect(autocommit=True, options="-c enable_seqscan=off -c jit=off")
    server.execute("CREATE EXTENSION IF NOT EXISTS face_gaussian")
    server.execute("CREATE EXTENSION IF NOT EXISTS pg_prewarm")
    server.execute("SET maintenance_work_mem = '1GB'; SET parallel_setup_cost = 0")
    population = Vectors(SEED)
    table = Table(server, population)
    probes = population.binary(population.photos(population.normal(40)))
    for added, rows in ((ROWS, ROWS), (9 * ROWS, 10 * ROWS)):
        server.execute("DROP INDEX IF EXISTS nearest")
        table.add(population.normal(added // 5), Gallery(5))
        server.execute("CREATE INDEX nearest ON items USING faceknn (v)")
        server.execute("SELECT pg_prewarm('nearest')")
        for workers in (0, 1):
            server.execute(f"SET max_parallel_workers_per_gather = {workers}")
            table.nearest(probes[20:], 1)
            milliseconds = table.nearest(probes[:20], 1)[1]
            print(f"{rows} rows, {workers} workers: {milliseconds:.1f} ms", flush=True)


if __name__ == "__main__":
    main()
