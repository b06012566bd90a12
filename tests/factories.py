import factory

from campaigns.creating import start_campaign
from campaigns.models import Campaign, User
from rules.settings import Settings

PASSWORD = "a long walk home"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    class Params:
        admin = factory.Trait(is_staff=True, is_superuser=True)

    username = factory.Sequence("gm{}".format)
    password = factory.django.Password(PASSWORD)


class CampaignFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Campaign

    owner = factory.SubFactory(UserFactory)
    name = "The Salt Road"
    system = "charts"
    settings = factory.Dict({})

    @classmethod
    def _create(cls, model_class, owner, name, system, settings):
        return start_campaign(owner, name, system, Settings(**settings))
