"""The admin's page of accounts."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaigns import access, revoking
from campaigns.models import Invitation, User
from campaigns.secrets import new_secret
from campaigns.views import invitations

LINKS = Invitation.objects.filter(kind__in=[Invitation.Kind.ACCOUNT, Invitation.Kind.RESET])


def people(request: HttpRequest, **context: object) -> HttpResponse:
    """Lists every account, and the unused invitations."""
    access.admin(request)
    usual = {
        "people": User.objects.order_by("username"),
        "invitations": invitations.listed(LINKS),
        "key": new_secret(),
    }
    return render(request, "campaigns/people.html", usual | context)


def invite(request: HttpRequest) -> HttpResponse:
    """Makes a link that creates one account, and shows it."""
    access.admin(request)
    if request.method != "POST":
        return redirect("people")
    return people(request, link=invitations.issue(request, Invitation.Kind.ACCOUNT))


def reset_password(request: HttpRequest, user_id: int) -> HttpResponse:
    """Makes a link that sets an account's password, and shows it."""
    access.admin(request)
    person = get_object_or_404(User, pk=user_id, is_active=True)
    if request.method != "POST":
        return redirect("people")
    return people(request, link=invitations.issue(request, Invitation.Kind.RESET, user=person), person=person)


@require_POST
def withdraw_link(request: HttpRequest, invitation_id: int) -> HttpResponse:
    access.admin(request)
    invitations.withdraw(request, LINKS, invitation_id)
    return redirect("people")


@require_POST
def close(request: HttpRequest, user_id: int) -> HttpResponse:
    """Closes an account or opens it again, but never the admin's own. Asks first if campaigns would have no GM."""
    person = get_object_or_404(User.objects.exclude(pk=access.admin(request).pk), pk=user_id)
    opening = request.POST.get("closed") == "no"
    stranded = len(revoking.campaigns_run_only_by(person)) if person.is_active and not opening else 0
    if stranded and request.POST.get("stranded") != str(stranded):
        return render(request, "campaigns/close.html", {"person": person, "stranded": stranded})
    with transaction.atomic():
        person.is_active = opening
        person.save(update_fields=["is_active"])
        revoking.after_change_of_rights(person)
    messages.success(request, f"The account {person.username} is {'open again' if opening else 'closed'}.")
    return redirect("people")
