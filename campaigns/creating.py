"""Starting a campaign."""

from django.db import transaction

from campaigns.models import Campaign, User
from rules.settings import Settings, System, default_settings


@transaction.atomic
def start_campaign(owner: User, name: str, system: System, settings: Settings | None = None) -> Campaign:
    """Creates a campaign with the system's default settings, changed by any that are given."""
    chosen = default_settings(system).changed(settings or Settings())
    campaign = Campaign.objects.create(owner=owner, name=name, system=system, settings=chosen.model_dump())
    campaign.gms.add(owner)
    return campaign
