"""usage: with_sqlalchemy.py PHOTO PERSON/IMAGE...

Finds the nearest faces in a pgvector column, with SQLAlchemy and pgvector's own type.
Only the index's method differs from a model that uses HNSW.
"""

import sys
from pathlib import Path

from pgvector.sqlalchemy import Vector
from sqlalchemy import Index, cast, create_engine, func, select
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column


class Base(DeclarativeBase):
    pass


class Face(Base):
    __tablename__ = "faces"
    __table_args__ = (Index("faces_nearest", "embedding", postgresql_using="faceknn"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    person: Mapped[str]
    embedding: Mapped[list[float]] = mapped_column(Vector(512))


def embed(session: Session, photo: Path) -> list[float]:
    """Your own model's numbers would do as well."""
    embedding = cast(func.face_embed(photo.read_bytes(), "mbf"), Vector(512))
    return list(session.scalars(select(embedding)).one())


def main(probe: Path, *photos: Path) -> None:
    engine = create_engine("postgresql+psycopg://")
    Base.metadata.create_all(engine)
    with Session(engine) as session, session.begin():
        session.add_all([Face(person=photo.parent.name, embedding=embed(session, photo))
                         for photo in photos])

        distance = Face.embedding.cosine_distance(embed(session, probe))
        for face in session.scalars(select(Face).where(distance < 0.5).order_by(distance).limit(5)):
            print(f"Near: {face.person}")


main(*map(Path, sys.argv[1:]))
