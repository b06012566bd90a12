"""Logging in, and one's own account."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns import access, notifications
from campaigns.forms import ChangePasswordForm, LogInForm, TokenForm
from campaigns.models import Token, User


class LogIn(LoginView):
    template_name = "campaigns/log_in.html"
    form_class = LogInForm
    extra_context = {"has_admin": User.objects.has_admin}


def account(request: HttpRequest, **context: object) -> HttpResponse:
    """Shows the account's tokens and its password form."""
    user = access.account(request)
    blank = {"token_form": TokenForm(user), "password_form": ChangePasswordForm(user)}
    tokens = user.tokens.select_related("campaign").order_by("created")
    return render(request, "campaigns/account.html", {"tokens": tokens} | blank | context)


def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(access.account(request), request.POST or None)
    if not form.is_valid():
        return account(request, password_form=form)
    update_session_auth_hash(request, form.save())
    # Pages that are open on the other devices end too.
    notifications.announce(notifications.EVERY_CAMPAIGN)
    messages.success(request, "Your password is changed, and your other devices are logged out.")
    return redirect("account")


def make_token(request: HttpRequest) -> HttpResponse:
    """Creates an API token, and shows it this once."""
    user = access.account(request)
    form = TokenForm(user, request.POST or None)
    if not form.is_valid():
        return account(request, token_form=form)
    token = Token.PREFIX + form.secret_once(request, lambda secret: form.issue(user, secret))
    if not access.token(token):
        messages.warning(request, "That token has been withdrawn. Make another if you need one.")
        return redirect("account")
    return account(request, secret=token)


@require_POST
def withdraw_token(request: HttpRequest, token_id: int) -> HttpResponse:
    user = access.account(request)
    token = user.tokens.filter(pk=token_id).first()
    if token is None:
        messages.info(request, "That token is no longer among yours.")
        return redirect("account")
    token.delete()
    for campaign_id in user.campaigns.values_list("pk", flat=True):
        notifications.announce(campaign_id)
    messages.success(request, f"The token “{token.name}” no longer works.")
    return redirect("account")
