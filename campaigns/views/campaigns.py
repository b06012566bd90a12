"""A campaign's settings page, with its GMs, archiving and deleting."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaigns import access, deleting, notifications, revoking
from campaigns.base_forms import result_of_earlier_submit
from campaigns.forms import CampaignForm, DeleteCampaignForm
from campaigns.models import Campaign, Invitation, User
from campaigns.secrets import new_secret
from campaigns.views import invitations


def settings(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Shows and saves a campaign's name and its options for the table."""
    campaign = access.campaign(request, campaign_id)
    form = CampaignForm(request.POST or None, instance=campaign)
    if not form.is_valid():
        return _settings_page(request, access.campaign(request, campaign_id), form=form)
    campaign.save(update_fields=form.changed_data)
    notifications.announce(campaign.id)
    messages.success(request, "Saved.")
    return redirect("campaign_settings", campaign.id)


def _settings_page(request: HttpRequest, campaign: Campaign, **context: object) -> HttpResponse:
    usual = {
        "campaign": campaign,
        "gms": campaign.gms.order_by("username"),
        "is_owner": campaign.is_owned_by(access.account(request)),
        "invitations": invitations.listed(Invitation.objects.filter(campaign=campaign)),
        "key": new_secret(),
        "form": CampaignForm(instance=campaign),
        "delete_form": DeleteCampaignForm(campaign),
    }
    return render(request, "campaigns/settings.html", usual | context)


def invite_gm(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Makes a link that invites a co-GM, and shows it."""
    campaign = access.own_campaign(request, campaign_id)
    if request.method != "POST":
        return redirect("campaign_settings", campaign.id)
    link = invitations.issue(request, Invitation.Kind.CO_GM, campaign=campaign)
    return _settings_page(request, campaign, link=link)


@require_POST
def withdraw_link(request: HttpRequest, campaign_id: str, invitation_id: int) -> HttpResponse:
    campaign = access.own_campaign(request, campaign_id)
    invitations.withdraw(request, Invitation.objects.filter(campaign=campaign), invitation_id)
    return redirect("campaign_settings", campaign.id)


@require_POST
def remove_gm(request: HttpRequest, campaign_id: str, user_id: int) -> HttpResponse:
    """Removes a co-GM, at the request of the owner or of that GM."""
    user = access.account(request)
    if user_id == user.pk and not user.campaigns.filter(pk=campaign_id).exists():
        return redirect("home")
    campaign = (access.campaign if user_id == user.pk else access.own_campaign)(request, campaign_id)
    gm = get_object_or_404(User.objects.exclude(pk=campaign.owner_id), pk=user_id)
    with transaction.atomic():
        # Two who leave at once take turns, so that the second is seen to be the last.
        campaign.lock()
        if campaign in revoking.campaigns_run_only_by(gm):
            messages.error(request, "You are its last GM. Invite another before you leave, or delete it.")
            return redirect("campaign_settings", campaign.id)
        if campaign.gms.contains(gm):
            campaign.gms.remove(gm)
            campaign.tokens.filter(user=gm).delete()
            # The removed GM may hold one of its invitations, and could come back with it.
            withdrawn, _ = Invitation.objects.open().filter(campaign=campaign).delete()
            also = " Its unused invitations are withdrawn." if withdrawn else ""
            messages.success(request, f"{gm.username} is no longer a GM of {campaign.name}.{also}")
            notifications.announce(campaign.id)
    return redirect("home") if gm == user else redirect("campaign_settings", campaign.id)


@require_POST
def archive(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Archives a campaign, or brings it back into play."""
    campaign = access.own_campaign(request, campaign_id)
    campaign.archived = request.POST.get("archived") == "yes"
    campaign.save(update_fields=["archived"])
    notifications.announce(campaign.id)
    messages.success(request, f"{campaign.name} is {'archived' if campaign.archived else 'back in play'}.")
    return redirect("home")


def delete(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Deletes a campaign once its owner has typed its name."""
    if result_of_earlier_submit(request) is not None:
        return redirect("home")
    campaign = access.own_campaign(request, campaign_id)
    form = DeleteCampaignForm(campaign, request.POST or None)
    if not form.is_valid():
        return _settings_page(request, campaign, delete_form=form)

    def discard() -> str:
        deleting.discard(campaign.id)
        return campaign.id

    form.once(request, discard)
    messages.success(request, f"{campaign.name} is deleted.")
    return redirect("home")
