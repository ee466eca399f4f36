"""usage: with_psycopg.py PHOTO PERSON/IMAGE...

Enrols photos under their folders' names, and says who is in another, with psycopg 3.
"""

import sys
from pathlib import Path

import psycopg


def enroll(connection: psycopg.Connection, photo: Path) -> None:
    try:
        connection.execute("SELECT face_enroll('staff', %s, %s, source => %s)",
                           [photo.parent.name, photo.read_bytes(), photo.name])
    except psycopg.DataError as error:
        print(f"{photo.name} is skipped: {error.diag.constraint_name}")


def main(probe: Path, *photos: Path) -> None:
    with psycopg.connect(autocommit=True) as connection:
        connection.execute("SELECT face_create_gallery('staff') WHERE to_regclass('staff') IS NULL")
        for photo in photos:
            enroll(connection, photo)

        faces = connection.execute("SELECT person FROM face_identify_all('staff', %s)",
                                   [probe.read_bytes()])
        for person, in faces:
            print(f"The photo shows {person or 'a stranger'}")

        # A vector travels as a list of numbers, which takes the gallery's prefix.
        mean, = connection.execute("SELECT avg(feature)::real[] FROM staff WHERE person = %s",
                                   [photos[0].parent.name]).fetchall()[0]
        person, = connection.execute(
            "SELECT person FROM face_match_vector('staff', %s::facevector)", [mean]).fetchall()[0]
        print(f"The first person's mean is nearest to {person}")


main(*map(Path, sys.argv[1:]))
