from axe_playwright_python.sync_playwright import Axe

from tests.browser.conftest import LAPTOP, PHONE


def assert_sound(page):
    """Axe finds nothing serious in either theme, and nothing scrolls sideways on a small phone."""
    size = page.viewport_size
    for theme, viewport in ("light", LAPTOP), ("dark", PHONE):
        page.emulate_media(color_scheme=theme)
        page.set_viewport_size(viewport)
        found = Axe().run(page).response["violations"]
        serious = [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")]
        assert not serious, f"{page.url} in the {theme} theme"
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], page.url
    page.emulate_media(color_scheme="light")
    page.set_viewport_size(size)
