from typing import ClassVar

from django.contrib.auth import models as auth
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

from campaigns.secrets import digest, new_secret
from rules.values import MAX_NAME


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        # Phones and tablets capitalise the first letter.
        return self.get(username__iexact=username)


class User(auth.AbstractUser):
    username = models.CharField(
        "name",
        max_length=MAX_NAME,
        unique=True,
        validators=[auth.AbstractUser.username_validator],
        error_messages={"unique": "That name is taken."},
    )

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="one_account_to_a_name", violation_error_message="That name is taken."
            )
        ]


class Token(models.Model):
    """An API token. Only its digest is kept, so it is shown once."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=MAX_NAME)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(cls, user: User, name: str) -> str:
        secret = f"wb_{new_secret()}"
        cls.objects.create(user=user, name=name, digest=digest(secret))
        return secret


class Receipt(models.Model):
    """Proof that a write with this idempotency key was carried out, and what it made."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=64)
    request = models.CharField(max_length=64)
    made = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_write_to_a_key")]

    def __str__(self) -> str:
        return self.key
