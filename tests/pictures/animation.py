"""The README's animation, from showing a test in Order Desk to its proof, and the README's picture.

Each frame is a picture of the real screen. The pointer is drawn in, and the waits are shortened.
"""

from pathlib import Path

from PIL import Image, ImageDraw

from .stage import Point, Stage, staged
from .states import ADD_TO_CART, NOTEBOOK

SCREEN = 1272, 668
ARROW = [(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)]
GLIDE_FRAMES = 6


class Film:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._pointer: Point = 480, 440
        self._screen = stage.picture()
        self._frames: list[Image.Image] = []
        self._milliseconds: list[int] = []
        stage.on_click = self._glide_to

    def hold(self, shown: str, milliseconds: int) -> None:
        self._stage.palette.see(shown)
        # The bar of a proof in progress never stands still.
        if shown != "Proving…":
            self._stage.steady_palette()
        self._screen = self._stage.picture()
        self._add(self._pointer, milliseconds)

    def save(self, file: Path) -> None:
        # With one table of colours for all frames, each stores only what has changed.
        samples = self._frames[:: GLIDE_FRAMES + 1] + self._frames[-1:]
        strip = Image.new("RGB", (SCREEN[0], SCREEN[1] * len(samples)))
        for index, frame in enumerate(samples):
            strip.paste(frame, (0, index * SCREEN[1]))
        colours = strip.quantize(255, Image.Quantize.MAXCOVERAGE)
        first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in self._frames)
        first.save(file, save_all=True, append_images=rest, duration=self._milliseconds, loop=0)

    def _glide_to(self, goal: Point) -> None:
        x, y = self._pointer
        for step in range(1, GLIDE_FRAMES + 1):
            share = 1 - (1 - step / GLIDE_FRAMES) ** 2
            place = round(x + (goal[0] - x) * share), round(y + (goal[1] - y) * share)
            self._add(place, 60 if step < GLIDE_FRAMES else 300)
        self._pointer = goal

    def _add(self, pointer: Point, milliseconds: int) -> None:
        frame = self._screen.copy()
        ImageDraw.Draw(frame).polygon([(pointer[0] + x, pointer[1] + y) for x, y in ARROW], "black", "white")
        self._frames.append(frame)
        self._milliseconds.append(milliseconds)


def make(docs: Path) -> None:
    with staged(SCREEN, "light", 1) as stage:
        film = Film(stage)
        film.hold("Use the app", 1200)
        stage.click_in_app(**NOTEBOOK)
        film.hold("1. Click", 700)
        stage.click_in_app(**ADD_TO_CART)
        film.hold("2.75", 1200)
        stage.press("Done")
        film.hold("The recording is saved", 1800)
        stage.press("Prove")
        film.hold("Proving…", 1200)
        film.hold('label "Proved"', 3000)
        stage.press("Accept all")
        film.hold("Saved uitest/", 3000)
        film.save(docs / "palette.gif")

        stage.press("Steps")
        stage.click_in_palette(role="list", row=1)
        stage.steady_palette()
        stage.picture().save(docs / "palette.png", optimize=True)
    for name in "palette.gif", "palette.png":
        print(docs / name, (docs / name).stat().st_size, "bytes")
