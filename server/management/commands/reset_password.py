"""`woundbook reset-password`."""

from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser

from server.account_lookup import find_account


class Command(BaseCommand):
    help = "Prints a link that sets an account's password. It works once, for a week."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the account")

    def handle(self, *, name: str, port: int = 8000, **_: Any) -> None:
        user = find_account(name)
        from campaigns.models import Invitation

        path = Invitation.issue(Invitation.Kind.RESET, user=user)
        print((settings.PUBLIC_URL or f"http://localhost:{port}") + path)
