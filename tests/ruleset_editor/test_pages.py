"""The ruleset editor, as a browser with no scripts uses it."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from campaigns import deleting
from journal import undo
from rules.rulesets import builtin
from ruleset_editor import store
from ruleset_editor.models import StoredDraft
from server.backups.records import records_of
from tests.ruleset_editor.pages import CHARTS, Publishing, Tab, words


def rewrite(client, game, text):
    Tab(client, game, "text/").send(part="file", text=text)


@pytest.mark.parametrize("key", ["fifth", "charts"])
def test_saving_untouched_forms_changes_nothing(as_gm, charts, key):
    charts.do("change_ruleset", text=builtin.ruleset(key).text)
    tab = Tab(as_gm, charts)
    tab.send()
    assert "As published" in tab.words
    assert not StoredDraft.objects.exists()


@pytest.mark.parametrize(
    ("name", "column", "typed", "told"),
    [
        ("hp", "min", "lots", "Give a whole number."),
        ("hp", "start", "full", 'or "max"'),
        ("fatigue", "name", "HP", "Another track has this name."),
        ("fatigue", "name", "x" * 101, "at most 100"),
        ("fatigue", "name", "", "Give it a name."),
        ("0", "name", "low", "Write a range"),
        ("0", "effects", "death", "Use a rule"),
        ("con", "default", "0", "from the min to the max"),
        ("shock", "name", "level", "already a stat"),
        ("shock", "rules", "every day: lower luck by 1", "no track “luck”"),
        ("charts", "rules", "on hit: roll Nowhere", "no table “Nowhere”"),
        ("charts", "rules", "on hit: set shock to 0", "is a condition, and not a track"),
        ("charts", "name", "", "This is needed."),
    ],
)
def test_a_mistake_is_marked_in_place_and_kept(as_gm, charts, tab, name, column, typed, told):
    part = tab.id(name)
    assert tab.send("publish", part, **{column: typed}).status_code == 200
    again = Tab(as_gm, charts)
    assert told in again.fault(column, part)
    assert again.fields.values[f"{column}-{part}"] == typed
    assert as_gm.get(f"{tab.url}publish/").status_code == 302


def test_tags_may_be_typed_with_commas(charts, tab):
    tab.send(part="game", hit_tags="critical, Fire;\nnonlethal")
    assert store.load(charts.campaign).draft.last_ruleset.hit_tags == ("critical", "fire", "nonlethal")


def test_a_table_that_two_rules_lack_is_one_mistake(tab):
    tab.send(part="game", rules="on hit: roll Nowhere\non sleep: roll Nowhere")
    assert tab.fault("rules", "game").count("Publish it on the campaign’s Tables page") == 1
    assert "1 mistake to mend" in tab.words


def test_a_doubtful_name_is_pointed_out_beside_its_rule_and_before_publishing(as_gm, charts, tab):
    tab.send(part="game", hit_tags="critical", rules="on hit, if critcal: die")
    assert "Did you mean “critical”?" in tab.words
    assert "Check these first “critcal” is not a tag" in Publishing(as_gm, charts).words


def test_a_procedure_offers_what_it_needs(as_gm, severity):
    tab = Tab(as_gm, severity)
    tab.send(part="procedures", natural_healing="yes")
    assert "needs the track “hp”" in tab.fault("natural_healing", "procedures")
    tab.send("needs:natural healing")
    ruleset = store.load(severity.campaign).draft.last_ruleset
    assert ruleset.has("natural healing")
    assert ruleset.tracks["hp"] == builtin.ruleset("charts").tracks["hp"]


def test_two_tabs_keep_each_others_changes_and_choose_in_a_clash(as_gm, charts, tab):
    other, shock = Tab(as_gm, charts), tab.id("shock")
    tab.send(part=shock, text="Mine")
    other.send(part=shock, text="Theirs", stacks="yes")
    assert "Keep “Mine”Keep “Theirs”" in other.words
    assert other.send("publish").status_code == 200
    other.send(re.findall(r'value="(keep:[^"]*)"', other.html)[1])
    condition = store.load(charts.campaign).draft.last_ruleset.conditions["shock"]
    assert (condition.text, condition.stacks) == ("Theirs", True)


def test_a_save_starts_again_if_another_gets_in_first(charts, tab):
    def rename(draft):
        if not StoredDraft.objects.exists():
            tab.send(part="game", about="First")
        with draft.changing():
            draft.parts[0].put("name", "Second")

    store.change(charts.campaign, rename)
    ruleset = store.load(charts.campaign).draft.last_ruleset
    assert (ruleset.about, ruleset.name) == ("First", "Second")


def test_publishing_is_one_entry_that_happens_once_and_can_be_undone(as_gm, charts, tab):
    charts.add("Kit")
    tab.add("t", name="sanity", limit="sheet")
    asked = Publishing(as_gm, charts).post()
    assert "Give one maximum here" in asked.words
    everyone, _, kit = (name for name in asked.values if name.startswith("max_"))
    version = charts.campaign.version
    assert [asked.post(**{everyone: "50", kit: "70"}).status_code for _ in "12"] == [302, 302]
    assert (charts.track("Gus", "sanity"), charts.track("Kit", "sanity")) == (50, 70)
    assert charts.campaign.version == version + 1
    undo.undo(charts.campaign, charts.campaign.version)
    assert charts.state.ruleset.text == CHARTS
    assert "As published" in Tab(as_gm, charts).words


def test_the_preview_says_what_happens_to_whom_and_saves_nothing(as_gm, charts, tab):
    charts.add("Kit", max_hp=4)
    text = CHARTS.replace('max = "sheet"', "max = 6").replace('"0" = "disabled"', '"6" = "dazed"')
    rewrite(as_gm, charts, text.replace("level = { default = 1, min = 1", "level = { default = 2, min = 2"))
    shown = Publishing(as_gm, charts).words
    assert "Track hp. Maximum: The same for everyone (was Each character’s own)." in shown
    assert "The level 0 of hp is removed." in shown
    assert "Gus: hit points 6 of 6, not 10 of 10; level 2, not 1; now dazed." in shown
    assert "Kit: hit points 4 of 6, not 4 of 4; level 2, not 1." in shown
    assert charts.state.ruleset.text == CHARTS


def test_a_check_is_asked_and_a_death_is_confirmed(as_gm, charts, tab):
    rule = 'rules = "when hp <= 6: check Grit; fail: die"\n[stats]'
    rewrite(as_gm, charts, CHARTS.replace('max = "sheet"', "max = 6").replace("[stats]", rule))
    page = Publishing(as_gm, charts)
    assert "Gus: dies" in page.words
    asked = page.post()
    warned = asked.post(answer=re.search(r'value="(\w+ failed)"', asked.html)[1])
    assert "This would kill Gus." in warned.words
    assert not charts["Gus"].dead
    warned.post(go_ahead=warned.buttons["go_ahead"])
    assert charts["Gus"].dead


def test_only_what_was_previewed_is_published(as_gm, charts, tab):
    tab.add("t", name="luck")
    page = Publishing(as_gm, charts)
    tab.add("e", name="nap")
    again = page.post()
    assert "has changed since this was shown" in again.words
    assert "New event nap." in again.words
    assert again.post().status_code == 302


@pytest.mark.parametrize(("choice", "name"), [("merge", "Newer"), ("overwrite", "Charts")])
def test_an_older_draft_undoes_a_newer_version_only_when_told_to(as_gm, charts, tab, choice, name):
    tab.add("t", name="luck")
    charts.do("change_ruleset", text=CHARTS.replace('"Charts"', '"Newer"'))
    page = Publishing(as_gm, charts).post()
    assert "Name: Newer (was Charts)." in page.words
    page.post(**{choice: "on"})
    if choice == "merge":
        Publishing(as_gm, charts).post()
    assert (charts.campaign.ruleset.name, "luck" in charts.campaign.ruleset.tracks) == (name, True)


def test_text_that_is_not_toml_is_kept_with_its_line(as_gm, charts, tab):
    rewrite(as_gm, charts, "a\n" + CHARTS)
    assert "Line 1: This is not valid TOML" in Tab(as_gm, charts, "text/").words
    assert "stops it from being shown as forms" in Tab(as_gm, charts).words
    assert as_gm.get(f"{tab.url}draft.toml").content.decode() == "a\n" + CHARTS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_is_imported_as_people_save_it_and_exported_again(as_gm, charts, tab, encoding):
    text = CHARTS.replace("Charts", "Zoë’s")
    file = SimpleUploadedFile("mine.toml", text.replace("\n", "\r\n").encode(encoding))
    as_gm.post(f"{tab.url}share/", {"step": "import", "revision": 0, "file": file})
    Publishing(as_gm, charts).post()
    assert as_gm.get(f"{tab.url}ruleset.toml").content.decode() == text


@pytest.mark.parametrize(
    ("content", "told"), [(b"", "empty"), (b"a = 1", "not a ruleset"), (b"1,Cut", "not valid TOML")]
)
def test_a_wrong_file_leaves_the_draft(as_gm, charts, tab, content, told):
    tab.send(part="game", name="Mine")
    sent = {"step": "import", "revision": 1, "file": SimpleUploadedFile("x.toml", content)}
    assert told in words(as_gm.post(f"{tab.url}share/", sent))
    assert store.load(charts.campaign).draft.last_ruleset.name == "Mine"


def test_discarding_takes_only_a_draft_that_was_seen(as_gm, charts, tab):
    tab.send(part="game", name="Mine")
    tab.send(part="game", name="Ours")
    assert "has changed since" in words(as_gm.post(f"{tab.url}share/", {"step": "discard", "revision": 1}))
    as_gm.post(f"{tab.url}share/", {"step": "discard", "revision": 2})
    assert store.load(charts.campaign).draft.text == CHARTS


@pytest.mark.parametrize("value", ["0x" + "f" * 5_000, "[" * 300 + "]" * 300, "nan", "1979-05-27"], ids=len)
@pytest.mark.parametrize("key", ["min", "other"])
def test_an_odd_value_in_the_text_breaks_no_page(as_gm, charts, tab, key, value):
    rewrite(as_gm, charts, f"{CHARTS}[tracks.odd]\n{key} = {value}\n")
    assert "mistake" in Tab(as_gm, charts).words
    assert tab.send(part="game", name="Mine").status_code in (200, 413)


def test_a_draft_is_in_a_backup(charts, tab):
    tab.send(part="game", name="Only a draft")
    with connection.cursor() as cursor:

        def query(sql):
            cursor.execute(sql)
            return cursor.fetchall()

        assert "Only a draft" in str(list(records_of(query)))


def test_a_draft_is_deleted_with_its_campaign(charts, tab):
    tab.send(part="game", name="Mine")
    assert StoredDraft.objects.exists()
    deleting.discard(charts.campaign.id)
    deleting.remove_discarded()
    assert not StoredDraft.objects.exists()


def test_the_list_of_campaigns_names_the_ruleset_as_it_is_now(as_gm, charts):
    charts.do("change_ruleset", text=CHARTS.replace('"Charts"', '"Our own game"'))
    assert f"{charts.campaign.name} Our own game" in words(as_gm.get("/"))
