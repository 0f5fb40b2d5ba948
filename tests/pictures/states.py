"""Leads the palette through its states, and takes a picture of each."""

import json
import os
import signal
from pathlib import Path

from PIL import Image, ImageDraw

from .stage import PROGRAMS, ROOT, Json, Stage, staged

NOTEBOOK: Json = {"role": "table", "name": "Products", "row": {"Product": "Notebook"}}
ADD_TO_CART: Json = {"role": "button", "name": "Add to cart"}
TOTAL: Json = {"name": "Total"}


def click(target: Json, *checks: Json) -> Json:
    return {"action": "click", "target": target, **({"checks": checks} if checks else {})}


def total_is(text: str) -> Json:
    return {"target": TOTAL, "text": text, "timeout": 100}


class Tour:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.pictures: dict[str, Image.Image] = {}

    def take(self, name: str, shown: str) -> None:
        self.stage.palette.see(shown)
        # Over the palette's edge it keeps its place, and shows no tooltip.
        left, top, _, _ = self.stage.palette_box()
        self.stage.point_at((left + 4, top + 4))
        # The bar of a proof in progress never stands still.
        moves = name == "proving"
        self.pictures[name] = self.stage.picture(self.stage.palette_box()) if moves else self.stage.steady_palette()

    def load(self, *steps: Json) -> None:
        self.stage.app.call("recording", op="load", test={"version": 2, "steps": steps})

    def select(self, row: int) -> None:
        self.stage.click_in_palette(role="list", row=row)

    def recording(self) -> None:
        stage = self.stage
        self.take("recording-empty", "Use the app")
        stage.press("Steps")
        self.take("steps-empty", 'list "Steps"')
        stage.press("Steps")
        stage.click_in_app(**NOTEBOOK)
        stage.click_in_app(**ADD_TO_CART)
        self.take("suggestions", "2.75")
        stage.press("Check")
        self.take("picking", "Click what you want to check")
        stage.click_in_app(**TOTAL)
        self.take("offers", "What should be checked?")
        stage.press("Property…")
        self.take("offers-property", "Which property?")
        stage.press("Back")
        stage.press("Number…")
        self.take("offers-number", "Which numbers are right?")
        stage.press("Cancel")
        stage.palette.see("What should be checked?")
        stage.press("Cancel")
        stage.press("Recording")
        self.take("paused", 'button "Record"')

    def further_offers(self) -> None:
        stage = self.stage
        stage.click_in_app(**NOTEBOOK)
        stage.click_in_app(**ADD_TO_CART)
        stage.palette.see("2.75")
        stage.click_in_app(role="table", name="Cart", row={"Product": "Notebook"})
        stage.palette.see("3. Click")
        stage.click_in_app(role="button", name="Remove")
        stage.palette.see("0.00")
        (Path(stage.app.call("session")["runDir"]) / "receipt.txt").write_text("Total: 2.75\n")
        stage.press("Check")
        stage.palette.see("Click what you want to check")
        stage.click_in_app(id="status")
        for button, name, question in ("File…", "file", "Which file?"), ("Is gone…", "gone", "What must be gone?"):
            stage.press(button)
            self.take(f"offers-{name}", question)
            stage.press("Back")
        for name in "Contains", "Pattern", "Remember":
            stage.press(f"{name}…")
            self.take(f"offers-{name.lower()}", 'text "')
            stage.press("Cancel")
            stage.palette.see("What should be checked?")
        stage.press("Cancel")

    def proof_that_cannot_start(self) -> None:
        self.stage.press("Done")
        self.stage.press("Prove")
        self.take("not-proved", "Not proved")

    def proving(self) -> None:
        stage = self.stage
        stage.press("Done")
        self.take("saved", "The recording is saved")
        stage.press("Prove")
        self.take("proving", "Proving…")
        self.take("proved", 'label "Proved"')
        stage.click_in_palette(role="button", name="'Total' shows", match="contains")
        self.take("proposal-accepted", "Saved uitest/")
        stapler = {**NOTEBOOK, "row": {"Product": "Stapler"}}
        stage.app.call("recording", op="edit", n=1, step={"target": stapler})
        stage.app.call("recording", op="delete", n="2.1")
        stage.press("Done")
        stage.press("Prove")
        self.take("differs", " differs")
        (stage.folder / "uitest/checkout.json").unlink()

    def healing(self) -> None:
        stage = self.stage
        stage.click_in_app(role="text")
        stage.run("xdotool", "key", "a", "b", "BackSpace", "c")
        stage.click_in_app(name="Count")
        stage.palette.see("4 edits")
        stage.press("Done")
        stage.press("Prove")
        self.take("healed", "was healed")

    def editing(self) -> None:
        stage = self.stage
        self.load(
            click(NOTEBOOK),
            click(ADD_TO_CART, total_is("2.95")),
            click({**TOTAL, "point": [5, 5]}),
            {"action": "gap", "gesture": "a swipe of the page"},
            click({"role": "tab", "nth": 2}, {"target": TOTAL, "text": "Dear Ann,\nyour order is on its way."}),
        )
        stage.app.call("recording", op="group", n=1, to=2, say="Fill the cart")
        stage.press("Steps")
        self.select(5)
        self.take("gap-and-fragile", "Steps")
        stage.press("Redo here")
        self.take("redo-question", "This drops")
        stage.press("Cancel")
        for name, row in ("edit-line", 4), ("edit-lines", 8):
            stage.palette.call("click", target={"role": "list", "row": row})
            stage.press("Edit")
            self.take(name, "New value for")
            stage.press("Cancel")
        stage.press("Define")
        self.take("define", "Make a domain step")
        stage.press("Cancel")
        self.load({"action": "type", "target": {"role": "password"}, "secret": "manager"})
        self.select(1)
        stage.press("Edit")
        self.take("password", "The password for")
        stage.press("Cancel")
        stage.press("Undo")
        stage.press("Export…")
        self.take("export", "Name the test")
        stage.press("Cancel")

    def replaying(self) -> None:
        stage = self.stage
        stage.press("Stepwise")
        stage.press("Replay")
        stage.palette.see("Paused before step 1")
        stage.press("Next")
        self.take("stepwise", "Paused before step 2")
        stage.press("Fast")
        stage.press("Continue")
        self.take("failed-check", "Is the app right?")
        stage.press("Accept what it shows")
        self.take("accepted", "now expects")
        self.select(3)
        stage.press("Insert here")
        self.take("inserting", "Recording before step 2")
        self.load(
            click(NOTEBOOK), {**click({**ADD_TO_CART, "name": "Add to the cart"}, total_is("2.75")), "timeout": 200}
        )
        stage.press("Replay")
        self.take("lost-target", "Has the app changed?")
        stage.press("Repair")
        self.take("repair", " is now ")

    def lists(self) -> None:
        stage = self.stage
        stage.press("History")
        self.take("history", "Loaded")
        stage.press("Back")
        stage.press("Tests")
        self.take("tests-empty", 'list "Tests"')
        stage.press("Back")
        (stage.folder / "uitest").mkdir(exist_ok=True)
        for name, total in ("one-notebook", "2.75"), ("old-price", "2.50"), ("refund", "0.00"):
            steps = [click(NOTEBOOK), click(ADD_TO_CART, total_is(total))]
            (stage.folder / f"uitest/{name}.json").write_text(json.dumps({"version": 2, "steps": steps}))
        tests = "uitest/one-notebook.json", "uitest/old-price.json"
        stage.run(str(PROGRAMS / "reprise"), "test", *tests, "--", str(PROGRAMS / "order-desk"))
        stage.press("Tests")
        self.select(1)
        self.take("tests", "3 rows")
        stage.click_in_palette(name="Search")
        stage.await_focus("Reprise")
        stage.type("passed")
        self.take("tests-searched", "1 row")
        stage.press("Back")
        stage.press("Resources")
        self.take("resources", "app:")
        stage.press("Back")
        stage.press("Steps")

    def asking(self) -> None:
        stage = self.stage
        question = "Should an empty cart be an error?"
        stage.app.text("inspect", op="ask", question=question, choices=["Yes", "No, only a hint"], timeout=0)
        self.take("question", question)
        stage.app.call("inspect", op="clear")

    def crashing(self) -> None:
        self.stage.press("Record")
        self.stage.palette.see('button "Recording"')
        self.stage.click_in_app(role="tab", name="Orders")
        self.stage.palette.see("Select tab")
        os.kill(self.stage.app.call("session")["app"]["pid"], signal.SIGSEGV)
        self.take("crashed", "The app crashed")


def contact_sheet(pictures: dict[str, Image.Image], scale: int) -> Image.Image:
    """Each picture goes into the column that is shortest so far."""
    gap = 20
    width = max(picture.width for picture in pictures.values()) + gap
    heights = [gap] * (5 if scale == 1 else 3)
    sheet = Image.new("RGB", (width * len(heights) + gap, sum(each.height + gap for each in pictures.values()) + gap))
    sheet.paste("#888888", (0, 0, *sheet.size))
    for name, picture in pictures.items():
        column = heights.index(min(heights))
        sheet.paste(picture, (gap + column * width, heights[column]))
        ImageDraw.Draw(sheet).text((gap + column * width, heights[column] - 12), name, fill="white")
        heights[column] += picture.height + gap
    return sheet.crop((0, 0, sheet.width, max(heights)))


def take_all(folder: Path, theme: str, scale: int) -> None:
    with staged((1280, 900), theme, scale) as stage:
        tour = Tour(stage)
        tour.recording()
        tour.proving()
        tour.editing()
        tour.replaying()
        tour.lists()
        tour.asking()
        tour.crashing()
    # The lock makes it an app that allows only one copy of itself.
    lone_desk = ["flock", "--nonblock", "--no-fork", __file__, str(PROGRAMS / "order-desk")]
    with staged((1280, 900), theme, scale, lone_desk) as tour.stage:
        tour.further_offers()
        tour.proof_that_cannot_start()
    with staged((1280, 900), theme, scale, ["/usr/bin/python3", str(ROOT / "fixtures/pyqt/edits.py")]) as tour.stage:
        tour.healing()
    own = folder / f"{theme}-{scale}"
    own.mkdir(exist_ok=True)
    for name, picture in tour.pictures.items():
        picture.save(own / f"{name}.png")
    pictures = list(tour.pictures.items())
    per_sheet = 15 if scale == 1 else 8
    for first in range(0, len(pictures), per_sheet):
        sheet = folder / f"{theme}-{scale}-sheet-{first // per_sheet + 1}.png"
        contact_sheet(dict(pictures[first : first + per_sheet]), scale).save(sheet)
        print(sheet)
