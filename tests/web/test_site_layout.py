"""The site at its most crowded, on screens of every size and in every language."""

import norigen

DAY = "2027-03-01"
CONFIG = """
salt = "tests"
puzzle = [
  { name = "a", size = 5, label = "Fácil" },
  { name = "b", size = 5, label = "Mittelschwer" },
  { name = "c", size = 5, label = "Très difficile" },
]
[site]
title = "Das tägliche Norinori der Donaudampfschifffahrt"
"""
SIZES = (320, 454), (375, 553), (430, 740), (568, 320), (844, 390), (768, 1024), (1440, 900)

# Lists the controls that something covers, the words that are split, and any sideways overflow.
FAULTS = r"""() => {
  const faults = document.documentElement.scrollWidth > innerWidth ? ["too wide"] : [];
  for (const control of document.querySelectorAll(".app :is(button, input, summary, #board)")) {
    if (!control.checkVisibility()) continue;
    control.scrollIntoView({ block: "center" });
    const { x, y, width, height } = control.getBoundingClientRect();
    const hit = (part) => document.elementFromPoint(x + width / 2, y + height * part);
    if (![0.1, 0.5, 0.9].every((part) => control.contains(hit(part))))
      faults.push(`covered: ${control.id || control.textContent}`);
  }
  const texts = document.createTreeWalker(document.querySelector(".app"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (text.parentElement.closest(".unseen")) continue;
    for (const { 0: word, index } of text.data.matchAll(/\p{Script=Latin}+/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (range.getClientRects().length > 1) faults.push(`split: ${word}`);
    }
  }
  return faults;
}"""


def test_every_control_takes_its_own_tap_and_no_word_breaks(visit, hosted, tmp_path):
    config, archive = tmp_path / "desk.toml", tmp_path / "archive"
    config.write_text(CONFIG, "utf-8")
    for name in "abc":
        norigen.daily(DAY, name=name, config=config, archive=archive)
    languages = "en", "de", "es", "fr", "ja"
    for lang in languages:
        norigen.site(archive, tmp_path / "sites" / lang, date=DAY, config=config, lang=lang)
    home = hosted(tmp_path / "sites")
    page = visit(
        f"{home}/", now="2027-03-03T12:00Z", ready="a", viewport={"width": 320, "height": 454}
    ).page
    for lang in languages:
        page.goto(f"{home}/{lang}/")
        page.locator("#notice:not(:empty)").wait_for()
        assert page.get_by_role("tab").all_inner_texts() == [
            "Fácil",
            "Mittelschwer",
            "Très difficile",
        ]
        page.locator("#hint").dispatch_event("click")
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(FAULTS) == [], (lang, width, height)
