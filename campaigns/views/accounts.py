from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaigns import access, links, news
from campaigns.forms import ChangePasswordForm, LogInForm, TokenForm
from campaigns.models import Invitation, Token, User


class LogIn(LoginView):
    template_name = "campaigns/log_in.html"
    form_class = LogInForm

    def has_admin(self) -> bool:
        return User.objects.filter(is_superuser=True).exists()


def account(request: HttpRequest, **context: object) -> HttpResponse:
    user = access.account(request)
    blank = {"token_form": TokenForm(), "password_form": ChangePasswordForm(user)}
    return render(
        request, "campaigns/account.html", {"tokens": user.tokens.order_by("created")} | blank | context
    )


def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(access.account(request), request.POST or None)
    if not form.is_valid():
        return account(request, password_form=form)
    update_session_auth_hash(request, form.save())
    messages.success(request, "Your password is changed, and your other devices are logged out.")
    return redirect("account")


def make_token(request: HttpRequest) -> HttpResponse:
    form = TokenForm(request.POST or None)
    if not form.is_valid():
        return account(request, token_form=form)
    secrets = []

    def issue() -> str:
        secrets.append(Token.issue(access.account(request), form.cleaned_data["name"]))
        return ""

    if form.once(request, issue).repeated:
        messages.warning(
            request, "That token is made, and cannot be shown again. If you lost it, withdraw it."
        )
        return redirect("account")
    return account(request, secret=secrets[0])


@require_POST
def withdraw_token(request: HttpRequest, token_id: int) -> HttpResponse:
    user = access.account(request)
    token = get_object_or_404(user.tokens, pk=token_id)
    token.delete()
    for campaign_id in user.campaigns.values_list("pk", flat=True):
        news.announce(campaign_id)
    messages.success(request, f"The token “{token.name}” no longer works.")
    return redirect("account")


def people(request: HttpRequest, **context: object) -> HttpResponse:
    access.admin(request)
    return render(request, "campaigns/people.html", {"people": User.objects.order_by("username")} | context)


def invite(request: HttpRequest) -> HttpResponse:
    access.admin(request)
    if request.method != "POST":
        return redirect("people")
    return people(request, link=links.for_account(request, Invitation.issue(Invitation.Kind.ACCOUNT)))


def reset_password(request: HttpRequest, user_id: int) -> HttpResponse:
    access.admin(request)
    person = get_object_or_404(User, pk=user_id, is_active=True)
    if request.method != "POST":
        return redirect("people")
    link = links.for_account(request, Invitation.issue(Invitation.Kind.RESET, user=person))
    return people(request, link=link, person=person)


@require_POST
def close(request: HttpRequest, user_id: int) -> HttpResponse:
    """Closes an account or opens it again, but never the admin's own."""
    person = get_object_or_404(User.objects.exclude(pk=access.admin(request).pk), pk=user_id)
    person.is_active = request.POST.get("closed") == "no"
    person.save(update_fields=["is_active"])
    news.announce(news.EVERY_CAMPAIGN)
    messages.success(
        request, f"The account {person.username} is {'open again' if person.is_active else 'closed'}."
    )
    return redirect("people")
