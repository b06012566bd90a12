"""Finding the account that a command names."""

import sys
from typing import TYPE_CHECKING

from django.core.exceptions import ValidationError

from server import database

if TYPE_CHECKING:
    from campaigns.models import User


def find_account(name: str, create: bool = False) -> "User":
    """Sets Django and the database up, then returns the account with that name, or exits if there is none."""
    database.prepare()
    from campaigns.models import User

    if user := User.objects.named(name):
        return user
    if not create:
        sys.exit(f"There is no account called “{name}”.")
    user = User(username=name)
    user.set_unusable_password()
    try:
        user.full_clean()
    except ValidationError as error:
        sys.exit(" ".join(error.messages))
    user.save()
    return user
