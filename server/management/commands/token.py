"""`woundbook token`."""

from typing import Any

from django.core.management import BaseCommand, CommandParser

from server.account_lookup import find_account


class Command(BaseCommand):
    help = "Prints a new API token for an account."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the account")
        parser.add_argument("--create", action="store_true", help="make an ordinary account if there is none")

    def handle(self, *, name: str, create: bool, **_: Any) -> None:
        user = find_account(name, create)
        from campaigns.models import Token

        print(Token.issue(user, "Made on the command line"))
