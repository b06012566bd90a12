"""What the links that work once lead to."""

from axes.utils import reset as forget_failed_logins
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns import access
from campaigns.forms import NewAccountForm, NewPasswordForm
from campaigns.models import Campaign, Invitation, User

Kind = Invitation.Kind


@login_not_required
def join(request: HttpRequest, secret: str) -> HttpResponse:
    invitation = access.invitation(secret)
    if invitation.campaign:
        return _become_gm(request, invitation, invitation.campaign)
    data = request.POST or None
    form = NewPasswordForm(invitation.user, data) if invitation.user else NewAccountForm(data)
    if not form.is_valid():
        return render(request, "campaigns/join.html", {"invitation": invitation, "form": form})
    with transaction.atomic():
        _use_up(invitation)
        user: User = form.save(commit=False)
        if invitation.kind == Kind.SETUP:
            user.is_staff = user.is_superuser = True
        user.save()
    forget_failed_logins(username=user.username.lower())
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    return redirect("home")


def _become_gm(request: HttpRequest, invitation: Invitation, campaign: Campaign) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    if campaign.gms.contains(access.account(request)):
        return redirect(campaign)
    if request.method != "POST":
        return render(request, "campaigns/join.html", {"invitation": invitation})
    with transaction.atomic():
        _use_up(invitation)
        campaign.gms.add(access.account(request))
    return redirect(campaign)


def _use_up(invitation: Invitation) -> None:
    """Of two requests at once, only the one that deletes the row goes on."""
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise Http404
    if invitation.kind in (Kind.SETUP, Kind.RESET):
        Invitation.objects.filter(kind=invitation.kind, user=invitation.user).delete()
