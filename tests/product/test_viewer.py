import shutil

import pytest
from product.handbuilt import document

from anaphor import viewer

STORY = "⟦A Ana⟧ met ⟦B Bo⟧. ⟦A:0.83 She⟧ took ⟦c ⟦B his{PRP$ nmod:poss hat}⟧ hat⟧ and wore ⟦c it⟧."


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, tmp_path):
    """Open a page, and fail if it asks for anything else or reports an error."""
    page, problems = browser.new_page(), []
    page.on("request", lambda request: request.url.startswith("file:") or problems.append(request))
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: problems.append(message.text))

    def show(*docs, title="", html=None):
        sections = "".join(viewer.section(doc, title, doc.edits) for doc in docs)
        path = tmp_path / "page.html"
        path.write_text(html or viewer.page_start() + sections + viewer.PAGE_END, "utf-8")
        page.goto(path.as_uri())
        return page

    yield show
    page.close()
    assert not problems


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return page.evaluate("document.activeElement.textContent")


def test_hovering_shows_the_antecedent_and_the_confidence(show):
    page = show(document("⟦C Cy⟧ hid ⟦C his⟧ map."), document(STORY))
    page.locator("mark", has_text="She").hover()
    tip = page.inner_text("#tip")
    assert "Antecedent: “Ana”" in tip
    assert "Confidence: 83%" in tip
    assert page.inner_text(".antecedent") == "Ana"


def test_everything_works_by_keyboard(show):
    page = show(document(STORY))
    press(page, "Tab", "Space")
    assert page.evaluate("document.body.className") == "names"
    assert press(page, "Tab") == "Ana"
    assert press(page, "ArrowRight") == "Bo"
    assert press(page, "ArrowDown") == "his"
    assert "Rewritten as: Bo's" in page.inner_text("#tip")
    assert press(page, "Enter") == "Bo"
    assert press(page, "Tab", "End").startswith("Bo's hat")
    assert press(page, "Enter") == "his hat"
    assert page.locator("mark.chosen").all_inner_texts() == ["his hat", "it"]
    press(page, "Escape")
    assert page.locator("mark.chosen").count() == 0
    assert page.is_hidden("#tip")


def test_dark_mode_follows_the_system(show):
    page = show(document(STORY))
    colours = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        colours.append(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert colours == ["rgb(255, 255, 255)", "rgb(21, 24, 29)"]


def test_text_stays_text(show):
    markup = '"></mark></script><img src=x onerror=alert(1)>&amp;'
    doc = document(f'⟦a {markup}⟧ and ⟦a {markup}⟧. ⟦b the "big" one{{NNS}} van⟧ hid ⟦b its⟧ load.')
    page = show(doc, title=markup)
    assert page.text_content("article") == doc.text
    assert page.text_content("h1") == page.text_content("button b") == markup
    page.hover("mark")
    assert page.locator("img").count() == 0


def test_a_long_text_is_whole_and_its_entities_can_be_searched(show):
    doc = document("".join(f"⟦{n} Ship{n}⟧ sank. ⟦{n} It⟧ rose.\n\n" for n in range(300)))
    page = show(doc)
    assert page.locator("article div").count() > 1
    assert page.text_content("article") == doc.text
    page.fill("nav input", "ship299")
    assert press(page, "Tab", "Enter") == "Ship299"
    assert 0 < page.locator(":focus").bounding_box()["y"] < page.viewport_size["height"]


def test_a_notebook_shows_the_same_page(show):
    frame = show(html=f"<meta charset=utf-8>{document(STORY)._repr_html_()}").frame_locator(
        "iframe"
    )
    frame.locator("mark", has_text="She").hover()
    assert "Confidence: 83%" in frame.locator("#tip").inner_text()
