"""faceknn on 512-number embeddings: beside pgvector and faiss, and beside itself."""

import os
import struct
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import faiss
import numpy as np
import psycopg

from populations import Embeddings, Matrix

ROWS = int(os.environ["ROWS"])
SEED = int(os.environ.get("SEED", 1))
PHOTOS = 5
PROBES = 200
SCAN_PROBES = 8
TURNS = 4

# A set of ids for each probe.
Answers = list[set[int]]


@dataclass(frozen=True)
class Table:
    name: str
    type: str
    form: Callable[[Matrix], list[bytes]]
    storage: str = "plain"


def pgvector_form(number: str) -> Callable[[Matrix], list[bytes]]:
    return lambda rows: [struct.pack(">hh", len(row), 0) + row.tobytes()
                         for row in rows.astype(number)]


@dataclass(frozen=True)
class Search:
    name: str
    table: Table
    settings: str
    is_scan: bool = False


@dataclass(frozen=True)
class Question:
    """The nearest rows, or all within a radius of 1."""

    probes: Matrix
    count: int | None
    operator: str = "<->"

    def query(self, table: Table) -> bytes:
        clause = (f"ORDER BY v {self.operator} $1 LIMIT {self.count}" if self.count
                  else "WHERE v <-> $1 <= 1")
        return f"SELECT id FROM {table.name} {clause}".encode()


def recall_of(found: Answers, truth: Answers) -> float:
    pairs = list(zip(found, truth))
    return sum(len(a & b) for a, b in pairs) / max(sum(len(b) for _, b in pairs), 1)


def line(name: str, seconds: list[float], recall: float) -> None:
    print(f"  {name:34} mean {1000 * np.mean(seconds):7.2f} ms   99th percentile "
          f"{1000 * np.quantile(seconds, 0.99):7.2f} ms   recall {recall:.3f}", flush=True)


class Bench:
    def __init__(self) -> None:
        self.server = psycopg.connect(autocommit=True, options="-c jit=off")
        schema = f"embeddings_{ROWS}_{SEED}"
        self.server.execute(f"""
            CREATE EXTENSION IF NOT EXISTS face_gaussian_pgvector CASCADE;
            CREATE EXTENSION IF NOT EXISTS pg_prewarm; CREATE SCHEMA IF NOT EXISTS {schema};
            SET search_path = {schema}, public; SET maintenance_work_mem = '2500MB'""")
        self.population = Embeddings(SEED)
        self.people = self.population.normal(ROWS // PHOTOS)
        self.ours = Table("ours", "facevector(512)", self.population.binary)
        self.floats = Table("floats", "vector(512)", pgvector_form(">f4"))
        self.halves = Table("halves", "halfvec(512)", pgvector_form(">f2"))
        # By turns, a member and a stranger.
        probed = self.population.normal(4 * PROBES)
        probed[::2] = self.population.random.choice(self.people, 2 * PROBES)
        self.tuning, self.scoring = (
            half[:PROBES] for half in np.split(self.population.photos(probed), 2))

    @cached_property
    def rows(self) -> Matrix:
        batches = np.array_split(self.people, 1 + ROWS // 5000)
        return np.vstack([self.population.photos(batch.repeat(PHOTOS, 0)) for batch in batches])

    def lacks(self, relation: str) -> bool:
        return self.server.execute("SELECT to_regclass(%s)", [relation]).fetchall()[0][0] is None

    def load(self, table: Table) -> None:
        if not self.lacks(table.name):
            return
        self.server.execute(f"CREATE TABLE {table.name} "
                            f"(id integer, v {table.type} STORAGE {table.storage})")
        with self.server.cursor().copy(f"COPY {table.name} FROM STDIN (FORMAT binary)") as copy:
            copy.set_types(["integer", "bytea"])
            for first in range(0, ROWS, 5000):
                for row in enumerate(table.form(self.rows[first:first + 5000]), first):
                    copy.write_row(row)
        self.server.execute(f"VACUUM (FREEZE, ANALYZE) {table.name}")

    def index(self, table: Table, name: str, method: str) -> None:
        self.load(table)
        if self.lacks(name):
            start = time.perf_counter()
            self.server.execute(f"CREATE INDEX {name} ON {table.name} USING {method}")
            size = self.server.execute("SELECT pg_relation_size(%s)", [name]).fetchall()[0][0]
            print(f"{name}: built in {time.perf_counter() - start:.1f} s, {size >> 20} MB")
        self.server.execute("SELECT pg_prewarm(%s)", [name])

    def faceknn(self, recall: float, workers: int = 0) -> Search:
        self.index(self.ours, "ours_faceknn", "faceknn (v)")
        settings = f"SET face_gaussian.recall = {recall}; "
        if workers:
            settings += f"SET max_parallel_workers_per_gather = {workers}; "
            settings += "SET parallel_setup_cost = 0; SET min_parallel_table_scan_size = '1TB'"
        return Search(f"faceknn, recall {recall}, {workers} workers", self.ours, settings)

    def scans(self) -> list[Search]:
        return [Search(f"scan of {table.type}", table, "SET enable_indexscan = off", True)
                for table in (self.floats, self.halves)]

    def hnsw(self, question: Question, recall: float) -> Search:
        """The least ef_search that reaches the recall, or else the greatest that there is."""
        self.index(self.halves, "halves_hnsw", "hnsw (v halfvec_l2_ops)")
        truth = self.truth(question)
        for ef_search in (10, 20, 40, 70, 100, 150, 200, 300, 400, 600, 800, 1000):
            search = Search(f"HNSW on halfvec, ef_search {ef_search}", self.halves,
                            f"SET hnsw.ef_search = {ef_search}; SET enable_seqscan = off")
            if recall_of(self.run(search, question)[0], truth) >= recall:
                break
        return search

    def truth(self, question: Question) -> Answers:
        """By comparing every row here. They all have unit length."""
        nearness = (-faiss.pairwise_distances(question.probes, self.rows, faiss.METRIC_L1)
                    if question.operator == "<+>" else question.probes @ self.rows.T)
        return [set(np.argpartition(-near, question.count)[:question.count].tolist()
                    if question.count else np.flatnonzero(near >= 0.5).tolist())
                for near in nearness]

    def run(self, search: Search, question: Question) -> tuple[Answers, list[float]]:
        self.server.execute("RESET enable_indexscan; RESET enable_seqscan; "
                            f"SET max_parallel_workers_per_gather = 0; {search.settings}")
        query = question.query(search.table)
        found, seconds = [], []
        for probe in search.table.form(question.probes):
            start = time.perf_counter()
            result = self.server.pgconn.exec_params(query, [probe], None, [1])
            seconds.append(time.perf_counter() - start)
            if result.error_message:
                raise RuntimeError(result.error_message)
            found.append({int(result.get_value(row, 0) or "") for row in range(result.ntuples)})
        return found, seconds

    def contest(self, title: str, question: Question, searches: list[Search]) -> None:
        """They take turns, after an untimed round on other probes."""
        def probes_for(search: Search, probes: Matrix) -> Matrix:
            return probes[:SCAN_PROBES] if search.is_scan else probes

        truth = self.truth(question)
        for search in searches:
            self.load(search.table)
            self.server.execute("SELECT pg_prewarm(%s)", [search.table.name])
            self.run(search, replace(question, probes=self.tuning[:1 if search.is_scan else None]))
        found: list[Answers] = [[] for _ in searches]
        seconds: list[list[float]] = [[] for _ in searches]
        for turn in range(TURNS):
            for i, search in enumerate(searches):
                probes = np.array_split(probes_for(search, question.probes), TURNS)[turn]
                answers, times = self.run(search, replace(question, probes=probes))
                found[i] += answers
                seconds[i] += times
        print(title)
        for search, answers, times in zip(searches, found, seconds):
            line(search.name, times, recall_of(answers, truth))
            if search.name.startswith("faceknn, recall 1,") and answers != truth:
                raise RuntimeError("an exact search was wrong")
        print("  => the first is", ", ".join(f"{np.mean(times) / np.mean(seconds[0]):.2f}"
                                             for times in seconds[1:]), "times as fast")


def exact(bench: Bench) -> None:
    bench.contest("Exact top 10", Question(bench.scoring, 10), [bench.faceknn(1), *bench.scans()])


def radius(bench: Bench) -> None:
    bench.contest("All within a radius of 1", Question(bench.scoring, None),
                  [bench.faceknn(1), *bench.scans()])


def on_pgvector(bench: Bench, table: Table) -> None:
    """Each needs a new server: an index in buffers that others have left is read more slowly."""
    bench.index(table, "theirs_faceknn", "faceknn (v)")
    for recall in (1, 0.95):
        ours = bench.faceknn(recall)
        theirs = replace(ours, name=f"faceknn on {table.name}", table=table)
        bench.contest(f"Top 10 at recall {recall}", Question(bench.scoring, 10), [ours, theirs])


def on_vector(bench: Bench) -> None:
    on_pgvector(bench, bench.floats)
    ours = bench.faceknn(1)
    for operator in ("<=>", "<#>", "<+>"):
        bench.contest(f"Top 10 by {operator}", Question(bench.scoring[:40], 10, operator),
                      [replace(ours, table=bench.floats), ours, bench.scans()[0]])


def on_toasted(bench: Bench) -> None:
    on_pgvector(bench, replace(bench.floats, name="toasted", storage="default"))


def on_halfvec(bench: Bench) -> None:
    """Halves have neighbours of their own, so their recall may be under 1."""
    on_pgvector(bench, bench.halves)


def approximate(bench: Bench) -> None:
    bench.contest("Top 10 at recall 0.95", Question(bench.scoring, 10),
                  [bench.faceknn(0.95), bench.hnsw(Question(bench.tuning, 10), 0.95)])


def member(bench: Bench) -> None:
    bench.contest("A member's nearest photo at recall 0.99", Question(bench.scoring[::2], 1),
                  [bench.faceknn(0.99), bench.hnsw(Question(bench.tuning[::2], 1), 0.99)])


def alone(bench: Bench) -> None:
    bench.contest("Top 10, against itself", Question(bench.scoring[:40], 10),
                  [bench.faceknn(1), bench.faceknn(0.95), bench.faceknn(1, workers=1)])


def many_probes(bench: Bench) -> None:
    question = Question(bench.scoring[:100], 10)
    bench.run(bench.faceknn(1), replace(question, probes=bench.tuning))
    bench.server.execute("CREATE TEMPORARY VIEW gallery AS "
                         "SELECT id, '' AS person, v AS feature FROM ours")
    singly = bench.run(bench.faceknn(1), question)[1]
    start = time.perf_counter()
    rows = bench.server.execute(
        "SELECT array_agg(id) FROM face_nearest_all('gallery', %s, 10) "
        "GROUP BY probe ORDER BY probe",
        [[str(probe.tolist()) for probe in question.probes]]).fetchall()
    each = (time.perf_counter() - start) / len(rows)
    if [set(ids) for ids, in rows] != bench.truth(question):
        raise RuntimeError("face_nearest_all was wrong")
    print(f"100 probes: {1000 * each:.2f} ms each at once, and {1000 * np.mean(singly):.2f} ms "
          f"one at a time: {np.mean(singly) / each:.2f} times as fast")


def in_memory(bench: Bench) -> None:
    """The fast scan has four bits for each two numbers, and reranks from the floats."""
    faiss.omp_set_num_threads(1)
    truth = bench.truth(Question(bench.scoring, 10))
    fast_scan = faiss.index_factory(512, "PQ256x4fs,RFlat", faiss.METRIC_INNER_PRODUCT)
    fast_scan.train(bench.rows[:20_000])
    fast_scan.add(bench.rows)
    fast_scan.k_factor = 10
    print("faiss, in this process")
    for name, index, count in (("flat", fast_scan.refine_index, 20),
                               ("fast scan, 100 reranked", fast_scan, PROBES)):
        found, seconds = [], []
        for probe in bench.scoring[:count]:
            start = time.perf_counter()
            found.append(set(index.search(probe[None], 10)[1][0].tolist()))
            seconds.append(time.perf_counter() - start)
        line(name, seconds, recall_of(found, truth))


def main(names: list[str]) -> None:
    usual = (exact, radius, approximate, member, alone, many_probes, in_memory)
    parts = {part.__name__: part for part in (*usual, on_vector, on_toasted, on_halfvec)}
    bench = Bench()
    for part in [parts[name] for name in names] or usual:
        part(bench)


if __name__ == "__main__":
    main(sys.argv[1:])
