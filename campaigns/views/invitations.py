"""Making, listing and withdrawing invitations, for the People page and a campaign's settings."""

from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse

from campaigns import absolute_urls, access
from campaigns.base_forms import OnceForm
from campaigns.models import Campaign, Invitation, User
from campaigns.models.invitation import InvitationQuerySet
from campaigns.secrets import digest


def issue(request: HttpRequest, kind: str, **fields: User | Campaign) -> str:
    """Creates an invitation and returns its full link, or "" if a repeated form finds it already used."""
    maker = access.account(request)
    secret = OnceForm().secret_once(
        request, lambda secret: Invitation.issue(kind, secret, made_by=maker, **fields)
    )
    if Invitation.objects.open().filter(digest=digest(secret)).exists():
        return absolute_urls.for_account(request, reverse("join", args=[secret]))
    messages.warning(request, "That link has been used or withdrawn. Make another if you need one.")
    return ""


def listed(invitations: InvitationQuerySet) -> InvitationQuerySet:
    """Returns the unused invitations among these, oldest first."""
    return invitations.open().select_related("user", "made_by").order_by("expires")


def withdraw(request: HttpRequest, invitations: InvitationQuerySet, id: int) -> None:
    """Deletes one of these invitations unless it has been used, and tells the user which happened."""
    invitations.open().filter(pk=id).delete()
    if used := invitations.filter(pk=id).exclude(used_by=None).first():
        messages.warning(request, f"{used.used_by} has already used that link.")
    else:
        messages.success(request, "That link no longer works.")
