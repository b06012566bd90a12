"""The versions of a campaign's ruleset."""

from threading import Lock

from cachetools import LRUCache, cached
from django.db import models

from rules.ruleset import Ruleset
from rules.rulesets.reader import read_ruleset, read_toml

# By id. An id is a digest of the text, so every campaign can share these.
cached_rulesets: LRUCache[str, Ruleset] = LRUCache(4_000_000, getsizeof=lambda ruleset: len(ruleset.text))
cache_lock = Lock()


class RulesetVersion(models.Model):
    """A ruleset that a campaign has been played on. Journal entries replay on it, so it never changes."""

    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="+", db_index=False)
    # `Ruleset.id`.
    key = models.CharField(max_length=24)
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_ruleset_to_a_key")]

    def __str__(self) -> str:
        return self.key


def save_ruleset(campaign_id: str, ruleset: Ruleset) -> None:
    """Stores the ruleset as one of the campaign's versions, unless it is one already."""
    if ruleset.id:
        RulesetVersion.objects.get_or_create(
            campaign_id=campaign_id, key=ruleset.id, defaults={"text": ruleset.text}
        )


@cached(cached_rulesets, key=lambda campaign_id, id: id, lock=cache_lock)
def load_ruleset(campaign_id: str, id: str) -> Ruleset:
    """Returns the campaign's version with that id, cached."""
    return read_ruleset(RulesetVersion.objects.get(campaign_id=campaign_id, key=id).text)


@cached(LRUCache(1_000), key=lambda campaign_id, id: id, lock=cache_lock)
def ruleset_name(campaign_id: str, id: str) -> str:
    """Returns the name of that version, without the cost of reading its rules and tables."""
    data = read_toml(RulesetVersion.objects.get(campaign_id=campaign_id, key=id).text)
    return next(str(value) for key, value in data.items() if key.strip().lower() == "name")
