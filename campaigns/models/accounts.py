"""Accounts, their API tokens, and the receipts of their writes."""

from typing import Any, ClassVar
from unicodedata import normalize

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

from campaigns.compiled import compiled
from campaigns.secrets import digest, new_secret
from rules.values import MAX_NAME


def folded(name: str) -> str:
    """Returns a name in the form that is compared: without letter case, which phones change unasked."""
    return normalize("NFKC", name).strip().casefold()


@compiled
def _users_with_id(id: int) -> "models.QuerySet[User]":
    return User.objects.filter(pk=id)


class UserManager(auth.UserManager["User"]):
    def get(self, *conditions: Any, **lookups: Any) -> "User":
        """Returns one account. Django asks by id with every request, so that query is compiled."""
        is_by_id = not conditions and lookups.keys() == {"pk"} and isinstance(lookups["pk"], int)
        found = _users_with_id(lookups["pk"]) if is_by_id else None
        return found[0] if found else super().get(*conditions, **lookups)

    def named(self, name: str) -> "User | None":
        """Returns the account with exactly that name, or else with that name in another letter case."""
        # In Python, because SQLite knows the letter case of A to Z only.
        names, wanted = self.order_by("pk").values_list("username", flat=True), folded(name)
        alike = [each for each in names if folded(each) == wanted]
        return self.filter(username=name if name in alike else alike[0]).first() if alike else None

    def has_admin(self) -> bool:
        return self.filter(is_superuser=True).exists()

    def get_by_natural_key(self, username: str | None) -> "User":
        if user := self.named(username or ""):
            return user
        raise self.model.DoesNotExist


class User(auth.AbstractUser):
    username = models.CharField(
        "name",
        max_length=MAX_NAME,
        unique=True,
        validators=[auth.AbstractUser.username_validator],
        error_messages={"unique": "That name is taken."},
    )

    # Django keeps a new password here until it is saved.
    _password: str | None

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="one_account_to_a_name", violation_error_message="That name is taken."
            )
        ]

    def save(self, *args: Any, **options: Any) -> None:
        """Saves the account. A new password also deletes its unused links for setting one."""
        if self.pk and self._password is not None:
            self.reset_links.filter(used_by=None).delete()
        super().save(*args, **options)

    def clean(self) -> None:
        super().clean()
        if User.objects.named(self.username) not in (None, self):
            raise ValidationError({"username": "That name is taken."})


class Token(models.Model):
    """An API token. Only its digest is kept, so it is shown once."""

    PREFIX = "wb_"

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=MAX_NAME)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)
    # Without one, it reaches all of the account's campaigns.
    campaign = models.ForeignKey("Campaign", models.CASCADE, null=True, blank=True, related_name="tokens")
    read_only = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(
        cls,
        user: User,
        name: str,
        secret: str = "",
        *,
        campaign_id: str | None = None,
        read_only: bool = False,
    ) -> str:
        """Creates a token and returns its text, which cannot be read back later."""
        token = cls.PREFIX + (secret or new_secret())
        cls.objects.create(
            user=user, name=name, digest=digest(token), campaign_id=campaign_id, read_only=read_only
        )
        return token


class Receipt(models.Model):
    """A record that a write with this idempotency key was carried out, and of what it made."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=64)
    request = models.CharField(max_length=64)
    made = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_write_to_a_key")]

    def __str__(self) -> str:
        return self.key
