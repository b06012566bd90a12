"""Withdrawing tokens and invitations when an account's password is reset, or it is closed or demoted."""

from django.db.models import Q

from campaigns import notifications
from campaigns.models import Campaign, Invitation, User


def after_password_reset(user: User) -> None:
    """Deletes the account's tokens and unused invitations, which anyone with the old password could have made."""
    user.tokens.all().delete()
    Invitation.objects.open().filter(made_by=user).delete()
    notifications.announce(notifications.EVERY_CAMPAIGN)


def after_change_of_rights(user: User) -> None:
    """Withdraws the links that a closed account, or one that is no longer an admin, could not make now."""
    links = Invitation.objects.open()
    if not user.is_active:
        links.filter(Q(user=user) | Q(made_by=user) | Q(campaign__owner=user)).delete()
    elif not user.is_superuser:
        links.filter(made_by=user, campaign=None).delete()
    notifications.announce(notifications.EVERY_CAMPAIGN)


def campaigns_run_only_by(user: User) -> list[Campaign]:
    """Returns the campaigns that have no other GM who can log in."""
    others = Campaign.gms.through.objects.filter(user__is_active=True).exclude(user=user)
    return list(user.campaigns.exclude(pk__in=others.values("campaign")))
