"""Finds text that cannot be read, on any page that is open in Chromium.

- squeezed: a word is broken across lines, in a column under 12 ems wide.
- clipped: text is cut off, and no scrolling or ellipsis allows for it. Paper does not scroll.
- overlapping: two pieces of text share a place, and neither is on a panel meant to cover it.
- sideways: the page is wider than its window.

Text that is drawn on a canvas or inside an image is not seen.
"""

from pathlib import Path

VIEWS = {
    "desktop": ("screen", 1280, 720),
    "phone": ("screen", 360, 740),
    "print": ("print", 703, 964),  # Inside 12 mm margins: as wide as A4, and as tall as Letter.
}
CHECK = Path(__file__).with_suffix(".js").read_text("utf-8")
SETTLE = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def layout_faults(page):
    """Each fault in each view, as a line such as `phone: squeezed: "Moray" in td.name`."""
    faults, before = [], page.viewport_size
    for view, (media, width, height) in VIEWS.items():
        page.emulate_media(media=media, reduced_motion="reduce")
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(SETTLE)
        faults += [f"{view}: {fault}" for fault in page.evaluate(CHECK, media == "print")]
    page.emulate_media(media="screen")
    page.set_viewport_size(before)
    return faults
