"""Who may open what. Each function fetches and authorises, and another account's campaign gives 404."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.compiled import compiled
from campaigns.models import Campaign, Invitation, Token, User
from campaigns.models.accounts import folded
from campaigns.secrets import digest
from rules.values import MAX_NAME


def account(request: HttpRequest) -> User:
    """Returns the account that is logged in, or raises PermissionDenied."""
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def admin(request: HttpRequest) -> User:
    """Returns the account that is logged in if it is an admin's, or raises PermissionDenied."""
    user = account(request)
    if not user.is_superuser:
        raise PermissionDenied
    return user


def campaign(request: HttpRequest, id: str) -> Campaign:
    """Returns the campaign if the logged-in account is one of its GMs. Otherwise raises Http404, even for an admin."""
    for found in campaigns_run_by(account(request).pk, id):
        return found
    raise Http404


@compiled
def campaigns_run_by(user_id: int, id: str) -> QuerySet[Campaign]:
    """Returns the campaign with that id if the account is one of its GMs, and otherwise none."""
    # Nearly every response names a date.
    return Campaign.objects.filter(id=id, gms=user_id).select_related("calendar")


def own_campaign(request: HttpRequest, id: str) -> Campaign:
    """Returns a campaign that this account owns. Raises PermissionDenied for a co-GM."""
    found = campaign(request, id)
    if not found.is_owned_by(account(request)):
        raise PermissionDenied
    return found


def name_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Returns the name that django-axes counts a failed log-in under. Like log-in, it ignores letter case."""
    name = (credentials or {}).get("username") or request.POST.get("username", "")
    return folded(name)[:MAX_NAME]


def token(secret: str) -> Token | None:
    """Returns the API token with this secret, or None if there is none or its account is closed."""
    return next(iter(_tokens_with_digest(digest(secret))), None)


@compiled
def _tokens_with_digest(token_digest: str) -> QuerySet[Token]:
    return Token.objects.select_related("user").filter(digest=token_digest, user__is_active=True)


def invitation(secret: str) -> Invitation:
    """Returns the invitation with this secret, or raises Http404 if it can no longer be used."""
    found = get_object_or_404(Invitation.objects.open(), digest=digest(secret))
    if found.kind == Invitation.Kind.SETUP and User.objects.has_admin():
        raise Http404
    if found.user and not found.user.is_active:
        raise Http404
    return found
