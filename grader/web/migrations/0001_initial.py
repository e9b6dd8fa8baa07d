from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Account",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                ("username", models.TextField(unique=True)),
                ("folded", models.TextField(unique=True)),
                ("name", models.TextField(default="")),
                ("role", models.TextField()),
                ("language", models.TextField(default="")),
                ("is_active", models.BooleanField(default=True)),
                ("sign_outs", models.PositiveIntegerField(default=0)),
                ("invitation", models.TextField(null=True, unique=True)),
                ("invited_at", models.DateTimeField(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("assignment", models.TextField()),
                ("student", models.TextField()),
                ("answers", models.JSONField(default=dict)),
                ("locked", models.JSONField(default=list)),
                ("is_handed_in", models.BooleanField(default=True)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("student", "assignment"), name="one_draft")],
            },
        ),
        migrations.CreateModel(
            name="RubricLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("assignment", models.TextField()),
                ("part", models.TextField()),
                ("text", models.TextField()),
                ("points", models.FloatField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("assignment", "part", "text"), name="one_line")
                ],
            },
        ),
    ]
