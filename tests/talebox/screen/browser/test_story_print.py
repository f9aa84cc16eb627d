"""The story page on paper."""

from intents.meaning import Intent
from talebox.tools.story import story_page
from tests.support.screen import DUEL
from tests.support.talk import Talk

# Columns are broken by the same rules as sheets, and can be measured.
LAST_SHEETS = """(body) => {
    Object.assign(body.style, { height: "26cm", width: "18cm", columns: "18cm", columnFill: "auto" });
    const [cover, closing] = ["header", "footer"].map((tag) => body.querySelector(tag));
    const sheetOf = (part) => Math.round(part.getBoundingClientRect().left);
    return [8, 14, 16, 18, 24].map((centimetres) => {
        cover.style.height = `${centimetres}cm`;
        return [sheetOf([...body.querySelectorAll(".spread")].pop()), sheetOf(closing)];
    });
}"""


def test_the_closing_words_never_take_a_sheet_to_themselves(page):
    session = Talk(toml=DUEL, dice=[6]).session
    session.tap(Intent("attack", {"actor": "Knight", "target": "Goblin"}))
    page.set_content(story_page(session.match.loaded, session.match.history.save))
    page.set_viewport_size({"width": 800, "height": 1100})
    sheets = page.locator("body").evaluate(LAST_SHEETS)
    assert len({closing for _, closing in sheets}) == 2, "it both fits one sheet and goes over"
    assert all(spread == closing for spread, closing in sheets)
