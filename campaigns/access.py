"""Who may open what. Each helper both fetches and authorises, and what is not yours does not exist."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.models import Campaign, Invitation, User
from campaigns.secrets import digest


def account(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def admin(request: HttpRequest) -> User:
    user = account(request)
    if not user.is_superuser:
        raise PermissionDenied
    return user


def campaign(request: HttpRequest, id: str) -> Campaign:
    """A campaign that this account runs. Being an admin opens none."""
    return get_object_or_404(Campaign, id=id, gms=account(request))


def own_campaign(request: HttpRequest, id: str) -> Campaign:
    found = campaign(request, id)
    if not found.is_owned_by(account(request)):
        raise PermissionDenied
    return found


def token_holder(secret: str) -> User | None:
    return User.objects.filter(tokens__digest=digest(secret), is_active=True).first()


def invitation(secret: str) -> Invitation:
    found = get_object_or_404(Invitation.objects.open(), digest=digest(secret))
    if found.kind == Invitation.Kind.SETUP and User.objects.filter(is_superuser=True).exists():
        raise Http404
    if found.user and not found.user.is_active:
        raise Http404
    return found
