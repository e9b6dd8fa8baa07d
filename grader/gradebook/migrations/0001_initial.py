import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("assignment", models.TextField()),
                ("student", models.TextField()),
                ("number", models.PositiveIntegerField()),
                ("size", models.BigIntegerField()),
                ("origin", models.TextField()),
                ("submitted_at", models.DateTimeField(null=True)),
                ("stored_at", models.DateTimeField()),
                ("withdrawn", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Release",
            fields=[
                ("assignment", models.TextField(primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Work",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("content", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Allowance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("assignment", models.TextField()),
                ("student", models.TextField()),
                ("extension", models.TextField(null=True)),
                ("excused", models.BooleanField(null=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("assignment", "student"), name="one_allowance")
                ],
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "attempt",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        serialize=False,
                        to="gradebook.attempt",
                    ),
                ),
                ("basis", models.TextField()),
                ("content", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("assignment", models.TextField()),
                ("student", models.TextField()),
                ("what", models.TextField()),
                ("by", models.TextField()),
                ("at", models.DateTimeField()),
            ],
            options={
                "indexes": [models.Index(fields=["assignment", "student"], name="changes_of_student")],
            },
        ),
        migrations.CreateModel(
            name="Mark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("assignment", models.TextField()),
                ("student", models.TextField()),
                ("part", models.TextField()),
                ("points", models.FloatField(null=True)),
                ("out_of", models.FloatField()),
                ("comment", models.TextField()),
                ("rubric", models.JSONField()),
                ("answer", models.TextField()),
                ("version", models.PositiveIntegerField()),
                ("by", models.TextField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("assignment", "student", "part"), name="one_mark")
                ],
            },
        ),
        migrations.AddField(
            model_name="attempt",
            name="work",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.PROTECT, to="gradebook.work"
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                fields=("assignment", "student", "number"), name="one_attempt"
            ),
        ),
    ]
