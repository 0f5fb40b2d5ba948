"""The tutorial's pictures, taken while xdotool follows its instructions in Qt Linguist."""

import os
from pathlib import Path

from PIL import Image

from .stage import PROGRAMS, Json, Stage, staged

SCREEN = 1420, 720
LINGUIST = ["/usr/lib/qt6/bin/linguist", "shop_de.ts"]
TRANSLATIONS = "data/shop_de.ts"
PROGRESS: Json = {"role": "tree", "row": {"Context": "Cart"}, "column": "Items"}
THIRD_MESSAGE = '<message><source>Discount</source><translation type="unfinished"/></message>'


def written_by(tutorial: str, file: str) -> str:
    """The text of the here-document with which the tutorial writes a file."""
    _, after = tutorial.split(f"cat > {file} <<'END'\n")
    return after[: after.index("\nEND\n") + 1]


def show_the_test(stage: Stage) -> dict[str, Image.Image]:
    pictures = {}
    left, top, width, _ = stage.app.call("read", target={"role": "dock", "name": "Sources and Forms"})["bounds"]
    stage.click((left + width - 8, top + 10))
    stage.palette.see("1. Close")
    stage.click_in_app(role="tree", row={"Source text": "Total"})
    stage.palette.see("2. Click")
    stage.click_in_app(role="text", name="Translation to Deutsch (Deutschland)")
    stage.palette.see("3. Click")
    stage.type("Summe")
    stage.palette.see("Summe")
    stage.steady_palette()
    pictures["recording"] = stage.picture()

    stage.click_in_app(role="button", name="Done and Next")
    stage.palette.see("5. Click")
    stage.press("Check")
    stage.palette.see("Click what you want to check")
    stage.click_in_app(**PROGRESS)
    stage.palette.see("What should be checked?")
    stage.steady_palette()
    pictures["check"] = stage.picture((0, 0, SCREEN[0], stage.palette_box()[3] + 10))
    stage.click_in_palette(role="button", name="shows '1/2'", match="contains")
    stage.palette.see("5.1 Check")

    stage.click_in_app(role="menu", name="File")
    stage.click_in_app(role="menuitem", name="Save")
    stage.palette.see("6. Choose")
    stage.press("Done")
    stage.palette.see("The recording is saved")
    pictures["saved"] = stage.steady_palette()
    return pictures


def picture_of_a_failure(stage: Stage) -> Image.Image:
    translations = stage.folder / TRANSLATIONS
    translations.write_text(translations.read_text().replace("</context>", f"{THIRD_MESSAGE}</context>"))
    report = stage.run(str(PROGRAMS / "reprise"), "test")
    if "but it shows '1/3'" not in report:
        raise RuntimeError(f"the test did not fail as the tutorial says:\n{report}")
    return Image.open(stage.folder / "reprise-out/translate.png").convert("RGB")


def picture_of_the_trace(stage: Stage) -> Image.Image:
    file = stage.folder / "trace.png"
    offline = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
    # Chromium does not start its sandbox as root.
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    page = stage.folder / "reprise-out/translate.html"
    stage.run(
        "chromium",
        "--headless",
        *offline,
        *as_root,
        f"--user-data-dir={stage.folder / 'browser'}",
        "--window-size=1280,800",
        f"--screenshot={file}",
        page.as_uri(),
    )
    return Image.open(file).convert("RGB")


def make(docs: Path) -> None:
    files = {TRANSLATIONS: written_by((docs / "tutorial.md").read_text(), TRANSLATIONS)}
    with staged(SCREEN, "light", 1, LINGUIST, ["translate", "--files", "data"], files) as stage:
        pictures = show_the_test(stage)
        pictures["failure"] = picture_of_a_failure(stage)
        pictures["trace"] = picture_of_the_trace(stage)
    (docs / "tutorial").mkdir(exist_ok=True)
    for name, picture in pictures.items():
        file = docs / "tutorial" / f"{name}.png"
        picture.save(file, optimize=True)
        print(file, file.stat().st_size, "bytes")
