"""What only the web application stores. Work, results and marks are the gradebook's."""

from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils.crypto import salted_hmac

STUDENT, GRADER, INSTRUCTOR = ROLES = ("student", "grader", "instructor")


class Account(AbstractBaseUser):
    username = models.TextField(unique=True)  # a student's is their id in the gradebook
    folded = models.TextField(unique=True)  # people sign in with any capitals
    name = models.TextField(default="")
    role = models.TextField()
    language = models.TextField(default="")
    is_active = models.BooleanField(default=True)
    sign_outs = models.PositiveIntegerField(default=0)
    invitation = models.TextField(null=True, unique=True)  # the digest of the link's token
    invited_at = models.DateTimeField(null=True)

    objects: ClassVar[BaseUserManager["Account"]] = BaseUserManager()
    USERNAME_FIELD = "username"

    @property
    def is_staff(self) -> bool:
        return self.role != STUDENT

    def get_session_auth_hash(self) -> str:
        """A session is only a signed cookie, so this is how signing out ends its copies too."""
        return salted_hmac("session", f"{self.password}:{self.sign_outs}", algorithm="sha256").hexdigest()


class Draft(models.Model):
    """What stands in one student's fields of one assignment's page."""

    assignment = models.TextField()
    student = models.TextField()
    answers = models.JSONField(default=dict)  # by part
    locked = models.JSONField(default=list)  # the predictions whose pictures have been shown
    is_handed_in = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["student", "assignment"], name="one_draft")]


class RubricLine(models.Model):
    """One that a grader added while marking. The course's own lines stay in its files."""

    assignment = models.TextField()
    part = models.TextField()
    text = models.TextField()
    points = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "part", "text"], name="one_line")]
