"""usage: with_django.py PHOTO PERSON/IMAGE...

Keeps faces in a Django model of your own, and orders it by distance.
"""

import os
import sys
from pathlib import Path

import django
from django.conf import settings
from django.contrib.postgres.indexes import PostgresIndex
from django.db import connection, models
from django.db.models import Func, Value

# Without server_side_binding, each photo would be in the statement's text, and so in the log.
settings.configure(
    INSTALLED_APPS=["django.contrib.postgres"],
    DATABASES={"default": {"ENGINE": "django.db.backends.postgresql",
                           "NAME": os.environ["PGDATABASE"],
                           "OPTIONS": {"server_side_binding": True}}})
django.setup()


class FaceVectorField(models.Field):
    def db_type(self, connection: object) -> str:
        return "facevector"


class FaceIndex(PostgresIndex):
    suffix = "faceknn"


class Embed(Func):
    template = "(SELECT face_embed(%(expressions)s, 'mbf'))"
    output_field = FaceVectorField()


class Distance(Func):
    template = "(%(expressions)s)"
    arg_joiner = " <-> "
    output_field = models.FloatField()


class Portrait(models.Model):
    person = models.TextField()
    embedding = FaceVectorField()

    class Meta:
        app_label = "album"
        indexes = [FaceIndex(fields=["embedding"], name="portrait_nearest")]


def main(probe: Path, *photos: Path) -> None:
    # In a project, a migration does this.
    with connection.schema_editor() as editor:
        editor.create_model(Portrait)
    for photo in photos:
        Portrait.objects.create(person=photo.parent.name,
                                embedding=Embed(Value(photo.read_bytes())))

    distance = Distance("embedding", Embed(Value(probe.read_bytes())))
    print("Nearest first:", ", ".join(p.person for p in Portrait.objects.order_by(distance)[:5]))


main(*map(Path, sys.argv[1:]))
