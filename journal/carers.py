"""The carers whom the journal remembers, so that a GM need not type a healer's name and skill twice."""

from campaigns.models import Campaign
from journal.reading import applied_revisions

# How far back to look, and how many of the entries there that set care to read.
MAX_ENTRIES, MAX_READ = 2_000, 40


def recent_carers(campaign: Campaign) -> dict[str, int]:
    """Returns, by name and the most recent first, the skill that each carer last had."""
    revisions = applied_revisions(campaign.pk).filter(
        entry__number__gt=campaign.version - MAX_ENTRIES, action__type__in=["set_care", "downtime"]
    )
    skills: dict[str, int] = {}
    for action in revisions.values_list("action", flat=True)[:MAX_READ]:
        for plan in action["plans"].values() if "plans" in action else [action]:
            if plan.get("carer"):
                skills.setdefault(plan["carer"], plan.get("skill", 0))
    return skills
