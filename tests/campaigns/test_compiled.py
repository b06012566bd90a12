import pytest
from django.db import IntegrityError, transaction

from campaigns.compiled import compiled, insert, update
from campaigns.models import Campaign
from journal.models import Change
from tests.factories import CampaignFactory


def named(name, version, *, most):
    return (
        Campaign.objects.filter(name=name, version__gte=version).select_related("owner").order_by("id")[:most]
    )


def values_of(instance):
    return {field.name: getattr(instance, field.attname) for field in instance._meta.concrete_fields}


def test_a_compiled_query_returns_what_the_orm_does_for_any_arguments(db, django_assert_num_queries):
    for name in ("Mill", "Mill", "O'Hara 100%s"):
        CampaignFactory(name=name)
    quick = compiled(named)
    for name, version, most, count in [
        ("Mill", 0, 5, 2),
        ("Mill", 0, 1, 1),
        ("O'Hara 100%s", 0, 5, 1),
        ("Mill", 9, 5, 0),
    ]:
        expected = [(values_of(c), values_of(c.owner)) for c in named(name, version, most=most)]
        with django_assert_num_queries(1):
            assert [(values_of(c), values_of(c.owner)) for c in quick(name, version, most=most)] == expected
        assert len(expected) == count


def test_inserted_and_updated_rows_read_back_as_they_were_given(db):
    campaign = CampaignFactory()
    first, second = (Change(campaign=campaign, number=n, summary="é", differences=["a"]) for n in (1, 2))
    insert(first, second)
    update(Change, {"campaign": campaign.pk, "number": 2}, differences=["b"], is_correction=True)
    second.differences, second.is_correction = ["b"], True
    assert list(map(values_of, campaign.changes.order_by("number"))) == [values_of(first), values_of(second)]
    with pytest.raises(IntegrityError), transaction.atomic():
        insert(Change(campaign=campaign, number=None))
