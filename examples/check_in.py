"""usage: check_in.py TENANT PHOTO [NEW_MEMBER]

A front desk for many tenants, behind PgBouncer in transaction mode. check_in.sql has its tables.
"""

import sys
from pathlib import Path

import psycopg

ADVICE = {"no_face": "Please look at the camera.", "several_faces": "One at a time, please.",
          "poor_quality": "Please come closer, into the light."}


def join(connection: psycopg.Connection, name: str, photo: bytes) -> str:
    connection.execute("SELECT face_enroll('members', %s, %s)", [name, photo])
    return f"{name} has joined."


def check_in(connection: psycopg.Connection, photo: bytes) -> str:
    visit = connection.execute(
        "INSERT INTO visits (person) SELECT person FROM face_identify('members', %s) "
        "RETURNING person", [photo]).fetchone()
    return f"Welcome, {visit[0]}." if visit else "Please see the staff."


def main(tenant: str, path: str, name: str | None = None) -> None:
    photo = Path(path).read_bytes()
    # PgBouncer before 1.21 cannot follow prepared statements.
    with psycopg.connect(user="front_desk", prepare_threshold=None) as connection:
        try:
            with connection.transaction():
                # It ends with the transaction, so the pool's next client does not inherit it.
                connection.execute("SELECT set_config('app.tenant', %s, true)", [tenant])
                print(join(connection, name, photo) if name else check_in(connection, photo))
        except psycopg.DataError as error:
            if error.diag.constraint_name is None:
                raise
            print(ADVICE.get(error.diag.constraint_name, "Please try another photo."))


main(*sys.argv[1:])
