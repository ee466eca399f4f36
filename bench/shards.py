"""A gallery of embeddings on SHARDS shards, beside the same rows in one table.

The shards are databases of the one server, so they share its cores and its memory.
"""

import os
import time
from collections.abc import Sequence

import numpy as np
import psycopg
from psycopg.types.json import Jsonb

from populations import Embeddings, Matrix

ROWS = int(os.environ["ROWS"])
SHARDS = int(os.environ.get("SHARDS", 3))
PHOTOS = 5
PROBES = 100


def new_database(name: str) -> psycopg.Connection:
    psycopg.connect(autocommit=True).execute(f"CREATE DATABASE {name}")
    server = psycopg.connect(dbname=name, autocommit=True)
    server.execute("CREATE EXTENSION face_gaussian; CREATE EXTENSION pg_prewarm")
    server.execute("SELECT face_create_gallery('members', 'synthetic', 512)")
    return server


def load(server: psycopg.Connection, ids: Sequence[int], rows: list[bytes]) -> None:
    server.execute("DROP INDEX members_feature_idx; SET maintenance_work_mem = '1GB'")
    with server.cursor().copy("COPY members (id, person, feature) FROM STDIN BINARY") as copy:
        copy.set_types(["bigint", "text", "bytea"])
        for row in ids:
            copy.write_row((row + 1, str(row // PHOTOS), rows[row]))
    server.execute("CREATE INDEX ON members USING faceknn (feature)")
    server.execute("SELECT setval('members_id_seq', %s)", [ROWS])
    server.execute("VACUUM (FREEZE, ANALYZE) members")
    server.execute("SELECT pg_prewarm('members'), pg_prewarm('members_feature_idx')")


def contest(title: str, query: str, probes: Matrix, servers: dict[str, psycopg.Connection],
            must_agree: bool) -> None:
    """They take turns, and the first half of the probes are untimed."""
    seconds: dict[str, list[float]] = {name: [] for name in servers}
    for probe in probes:
        answers, text = [], f"synthetic:{probe.tolist()}"
        for name, server in servers.items():
            start = time.perf_counter()
            answers.append(server.execute(query, [text]).fetchall())
            seconds[name].append(time.perf_counter() - start)
        if must_agree and answers[0] != answers[1]:
            raise RuntimeError(f"{title}: the shards answered otherwise")
    means = {name: 1000 * np.mean(times[len(probes) // 2:]) for name, times in seconds.items()}
    print(f"{title}:", ", ".join(f"{name} {mean:.1f} ms" for name, mean in means.items()))


def main() -> None:
    population = Embeddings(1)
    people = population.normal(ROWS // PHOTOS)
    rows = [row for batch in np.array_split(people, 1 + ROWS // 5000)
            for row in population.binary(population.photos(batch.repeat(PHOTOS, 0)))]
    whole, head = new_database("whole"), new_database("head")
    load(whole, range(len(rows)), rows)
    for number in range(SHARDS):
        shard = new_database(f"shard{number}")
        load(shard, [row for row in range(len(rows)) if row // PHOTOS % SHARDS == number], rows)
        head.execute("SELECT face_add_shard('members', %s, %s)", [
            shard.info.dbname, Jsonb({"host": shard.info.host, "dbname": shard.info.dbname})])

    # By turns, a member and a stranger.
    probed = population.normal(2 * PROBES)
    probed[::2] = population.random.choice(people, PROBES)
    probes = population.photos(probed)
    servers = {"one table": whole, "the shards": head, "one shard alone": shard}
    for recall in (1, 0.95):
        for server in servers.values():
            server.execute(f"SET face_gaussian.recall = {recall}")
        for call in ("face_nearest('members', %s)", "face_match_vector('members', %s)"):
            contest(f"{call} at {recall}", f"SELECT * FROM {call}", probes, servers, recall == 1)
    contest("Enrolling", "SELECT face_enroll_vector('members', gen_random_uuid()::text, %s) > 0",
            probes, {"one table": whole, "the shards": head}, True)


if __name__ == "__main__":
    main()
