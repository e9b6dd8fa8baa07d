"""The tables. Assignments, students and parts are named by their ids, so editing the course deletes nothing."""

from django.db import models


class Work(models.Model):
    """Files as they were handed in, stored once however often they come."""

    digest = models.CharField(primary_key=True, max_length=64)
    content = models.BinaryField()


class Attempt(models.Model):
    assignment = models.TextField()
    student = models.TextField()
    number = models.PositiveIntegerField()
    work = models.ForeignKey(Work, on_delete=models.PROTECT, db_index=False)
    size = models.BigIntegerField()
    origin = models.TextField()  # a `records.Origin`, as JSON
    submitted_at = models.DateTimeField(null=True)
    stored_at = models.DateTimeField()
    withdrawn = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "student", "number"], name="one_attempt")
        ]


class Result(models.Model):
    """What the grader found. A regrade replaces it, and touches nothing else."""

    attempt = models.OneToOneField(Attempt, primary_key=True, on_delete=models.PROTECT)
    basis = models.TextField()
    content = models.TextField()  # a `StudentResult`, as JSON


class Mark(models.Model):
    assignment = models.TextField()
    student = models.TextField()
    part = models.TextField()
    points = models.FloatField(null=True)
    out_of = models.FloatField()
    comment = models.TextField()
    rubric = models.JSONField()
    answer = models.TextField()
    version = models.PositiveIntegerField()
    by = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "student", "part"], name="one_mark")]


class Allowance(models.Model):
    """Null leaves the matter to course.yaml."""

    assignment = models.TextField()
    student = models.TextField()
    extension = models.TextField(null=True)
    excused = models.BooleanField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "student"], name="one_allowance")]


class Release(models.Model):
    """An assignment whose results students may see."""

    assignment = models.TextField(primary_key=True)


class Change(models.Model):
    """Who changed what, and when. Rows are only ever added."""

    assignment = models.TextField()
    student = models.TextField()
    what = models.TextField()
    by = models.TextField()
    at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["assignment", "student"], name="changes_of_student")]
