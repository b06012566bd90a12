from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaigns import access, links, news
from campaigns.fields import OnceForm
from campaigns.forms import CampaignForm, DeleteCampaignForm, NewCampaignForm
from campaigns.models import Campaign, Invitation
from campaigns.starting import start_campaign


def home(request: HttpRequest) -> HttpResponse:
    user, form = access.account(request), NewCampaignForm(request.POST or None)
    if form.is_valid():
        name, system = form.cleaned_data["name"], form.cleaned_data["system"]
        return redirect("board", form.once(request, lambda: start_campaign(user, name, system).id).made)
    campaigns = user.campaigns.order_by("archived", "-created")
    context = {"campaigns": campaigns, "form": form, "sample_form": OnceForm(auto_id=False)}
    return render(request, "campaigns/home.html", context)


def settings(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    form = CampaignForm(request.POST or None, instance=campaign)
    if not form.is_valid():
        return _settings_page(request, access.campaign(request, campaign_id), form=form)
    campaign.save(update_fields=form.changed_data)
    news.announce(campaign.id)
    messages.success(request, "Saved.")
    return redirect("campaign_settings", campaign.id)


def _settings_page(request: HttpRequest, campaign: Campaign, **context: object) -> HttpResponse:
    blank = {"form": CampaignForm(instance=campaign), "delete_form": DeleteCampaignForm(campaign)}
    gms = campaign.gms.order_by("username")
    return render(
        request,
        "campaigns/settings.html",
        {"campaign": campaign, "gms": gms, "is_owner": campaign.is_owned_by(access.account(request))}
        | blank
        | context,
    )


def invite_gm(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.own_campaign(request, campaign_id)
    if request.method != "POST":
        return redirect("campaign_settings", campaign.id)
    link = links.for_account(request, Invitation.issue(Invitation.Kind.CO_GM, campaign=campaign))
    return _settings_page(request, campaign, link=link)


@require_POST
def remove_gm(request: HttpRequest, campaign_id: str, user_id: int) -> HttpResponse:
    """The owner removes a co-GM, or a co-GM leaves."""
    leaving = user_id == request.user.pk
    campaign = (access.campaign if leaving else access.own_campaign)(request, campaign_id)
    gm = get_object_or_404(campaign.gms.exclude(pk=campaign.owner_id), pk=user_id)
    with transaction.atomic():
        campaign.gms.remove(gm)
        news.announce(campaign.id)
    messages.success(request, f"{gm.username} is no longer a GM of {campaign.name}.")
    return redirect("home") if leaving else redirect("campaign_settings", campaign.id)


@require_POST
def archive(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.own_campaign(request, campaign_id)
    campaign.archived = request.POST.get("archived") == "yes"
    campaign.save(update_fields=["archived"])
    news.announce(campaign.id)
    messages.success(request, f"{campaign.name} is {'archived' if campaign.archived else 'back in play'}.")
    return redirect("home")


def delete(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.own_campaign(request, campaign_id)
    form = DeleteCampaignForm(campaign, request.POST or None)
    if not form.is_valid():
        return _settings_page(request, campaign, delete_form=form)
    with transaction.atomic():
        news.announce(campaign.id)
        Campaign.objects.select_for_update().get(pk=campaign.id).delete()
    messages.success(request, f"{campaign.name} is deleted.")
    return redirect("home")
