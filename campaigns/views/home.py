"""The first screen: the account's campaigns, the games to pick from, and naming a new campaign."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns import access
from campaigns.base_forms import OnceForm
from campaigns.creating import start_campaign
from campaigns.forms import NewCampaignForm, NewCampaignFromFileForm
from campaigns.models import Campaign
from rules.rulesets import builtin


def home(request: HttpRequest) -> HttpResponse:
    """Lists the campaigns and the games. Once a game is picked, it asks for a name and starts the campaign."""
    picked = request.POST.get("system") or request.GET.get("system", "")
    if picked in (*builtin.KEYS, Campaign.CUSTOM) or request.method == "POST":
        return _start(request, picked)
    games = builtin.headings()
    campaigns = access.account(request).campaigns.order_by("archived", "-created")
    context = {
        "campaigns": campaigns,
        "games": [game for key, game in games.items() if key != builtin.FOR_ANY_GAME],
        "any_game": games[builtin.FOR_ANY_GAME],
        "sample_form": OnceForm(auto_id=False),
    }
    return render(request, "campaigns/home.html", context)


def _start(request: HttpRequest, picked: str) -> HttpResponse:
    """Starts a campaign of a built-in ruleset or of an uploaded one, or else shows the form for that."""
    form_class = NewCampaignFromFileForm if picked == Campaign.CUSTOM else NewCampaignForm
    form = form_class(request.POST or None, request.FILES or None, initial={"system": picked})
    # The GM has a table of their own, so its import comes next.
    pastes = "paste" in (request.POST.get("then"), request.GET.get("then"))
    if not form.is_valid():
        context = {"form": form, "game": builtin.headings().get(picked), "pastes": pastes}
        return render(request, "campaigns/start.html", context)
    user, name = access.account(request), form.cleaned_data["name"]
    started = form.once(request, lambda: start_campaign(user, name, form.game).id)
    return redirect("import_tables" if pastes else "board", started.made)
