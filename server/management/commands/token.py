"""`woundbook token`."""

import sys
from typing import TYPE_CHECKING, Any

from django.core.management import BaseCommand, CommandParser

from server.account_lookup import find_account

if TYPE_CHECKING:
    from campaigns.models import User


class Command(BaseCommand):
    help = "Prints a new API token for an account."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the account")
        parser.add_argument("--create", action="store_true", help="make an ordinary account if there is none")
        parser.add_argument("--campaign", help="limit it to the campaign with this id or name")
        parser.add_argument("--read-only", action="store_true", help="limit it to reading")

    def handle(self, *, name: str, create: bool, campaign: str | None, read_only: bool, **_: Any) -> None:
        user = find_account(name, create)
        from campaigns.models import Token

        campaign_id = None if campaign is None else _find_campaign(user, campaign)
        print(Token.issue(user, "Made on the command line", campaign_id=campaign_id, read_only=read_only))


def _find_campaign(user: "User", wanted: str) -> str:
    """Returns the id of the account's campaign that has that id or name, or exits unless exactly one does."""
    campaigns = user.campaigns.values_list("id", "name")
    found: list[str] = [id for id, name in campaigns if wanted.casefold() in (id, name.casefold())]
    if not found:
        sys.exit(f"{user.username} is not a GM of any campaign with the id or name “{wanted}”.")
    if len(found) > 1:
        sys.exit(f"Several campaigns are called “{wanted}”. Give one of their ids: {', '.join(found)}.")
    return found[0]
