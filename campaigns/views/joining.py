"""The page that an invitation leads to."""

from axes.utils import reset as forget_failed_logins
from django.contrib.auth import authenticate, login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns import access, revoking
from campaigns.forms import NewAccountForm, NewPasswordForm
from campaigns.models import Campaign, Invitation, User
from campaigns.models.accounts import folded
from campaigns.secrets import digest


@login_not_required
def join(request: HttpRequest, secret: str) -> HttpResponse:
    """Shows and accepts an invitation of any kind."""
    try:
        invitation = access.invitation(secret)
        if invitation.campaign_id:
            return _become_gm(request, invitation, get_object_or_404(Campaign, pk=invitation.campaign_id))
        return _set_password(request, invitation)
    except Http404:
        return _repeat_join(request, secret)


def _set_password(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    """Shows and handles the form that makes an account or sets its password, and then logs in."""
    data = request.POST or None
    # An account that the command line made has had no password for anyone to misuse.
    is_reset = invitation.user and invitation.user.has_usable_password()
    form = NewPasswordForm(invitation.user, data) if invitation.user else NewAccountForm(data)
    if form.is_valid():
        user: User = form.save(commit=False)
        try:
            _save_account(user, invitation, bool(is_reset))
        except IntegrityError:
            form.add_error(None, "That name is taken.")
        else:
            forget_failed_logins(username=folded(user.username))
            login(request, user, "django.contrib.auth.backends.ModelBackend")
            return redirect("home")
    # The name may have been taken by this same form, sent twice.
    if not Invitation.objects.open().filter(pk=invitation.pk).exists():
        raise Http404
    return render(request, "campaigns/join.html", {"invitation": invitation, "form": form})


@transaction.atomic
def _save_account(user: User, invitation: Invitation, is_reset: bool) -> None:
    """Saves the new account or password, and uses the invitation up."""
    if invitation.kind == Invitation.Kind.SETUP:
        user.is_staff = user.is_superuser = True
    if invitation.user:
        _mark_used(invitation, user)
        user.save(update_fields=["password"])
    else:
        user.save()
        _mark_used(invitation, user)
    if invitation.kind == Invitation.Kind.SETUP:
        Invitation.objects.open().filter(kind=Invitation.Kind.SETUP).delete()
    if is_reset:
        revoking.after_password_reset(user)


def _become_gm(request: HttpRequest, invitation: Invitation, campaign: Campaign) -> HttpResponse:
    """Asks the logged-in account to confirm, and then makes it a GM of the campaign."""
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    user = access.account(request)
    if campaign.gms.contains(user):
        return redirect(campaign)
    if request.method != "POST":
        return render(request, "campaigns/join.html", {"invitation": invitation})
    with transaction.atomic():
        _mark_used(invitation, user)
        campaign.gms.add(user)
    return redirect(campaign)


def _mark_used(invitation: Invitation, user: User) -> None:
    """Marks the invitation as used, or raises Http404 if another request has just done so."""
    if not Invitation.objects.open().filter(pk=invitation.pk).update(used_by=user):
        raise Http404


def _repeat_join(request: HttpRequest, secret: str) -> HttpResponse:
    """Redirects a resent join form to where the first one led. Raises Http404 unless its sender used the link."""
    used = get_object_or_404(Invitation, digest=digest(secret))
    if request.method != "POST" or not used.used_by:
        raise Http404
    if request.user != used.used_by:
        # The browser dropped the first response, and with it the log-in.
        password = request.POST.get("password1") or request.POST.get("new_password1")
        user = password and authenticate(request, username=used.used_by.username, password=password)
        if not user:
            raise Http404
        login(request, user)
    return redirect("board", used.campaign_id) if used.campaign_id else redirect("home")
