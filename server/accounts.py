"""The commands that act on an account."""

import sys
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.exceptions import ValidationError

from server import database

if TYPE_CHECKING:
    from campaigns.models import User


def _account(name: str, create: bool = False) -> "User":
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


def new_token(name: str, create: bool) -> str:
    user = _account(name, create)
    from campaigns.models import Token

    return Token.issue(user, "Made on the command line")


def reset_link(name: str, port: int) -> str:
    user = _account(name)
    from campaigns.models import Invitation

    return (settings.PUBLIC_URL or f"http://localhost:{port}") + Invitation.issue(
        Invitation.Kind.RESET, user=user
    )
