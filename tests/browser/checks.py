from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.conftest import LAPTOP, PHONE

# This filters in the page, because sending all of axe's results to Python takes as long as finding them.
SERIOUS_VIOLATIONS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => [id, nodes[0].html]);
}"""


def assert_sound(page):
    """Axe finds nothing serious in either theme, and nothing scrolls sideways on a small phone."""
    size = page.viewport_size
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    for theme, viewport in ("light", LAPTOP), ("dark", PHONE):
        page.emulate_media(color_scheme=theme)
        page.set_viewport_size(viewport)
        assert page.evaluate(SERIOUS_VIOLATIONS) == [], f"{page.url} in the {theme} theme"
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], page.url
    page.emulate_media(color_scheme="light")
    page.set_viewport_size(size)
