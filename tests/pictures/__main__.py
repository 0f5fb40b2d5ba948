import argparse
import itertools

from . import animation, states, tutorial
from .stage import ROOT

parser = argparse.ArgumentParser(prog="./dev pictures", description="Take pictures of the palette.")
parser.add_argument("what", choices=["states", "animation", "tutorial"], nargs="?", default="states")
parser.add_argument("--theme", choices=["light", "dark"], help="only this theme")
parser.add_argument("--scale", type=int, choices=[1, 2], help="only this scale")
options = parser.parse_args()

if options.what == "animation":
    animation.make(ROOT / "docs")
elif options.what == "tutorial":
    tutorial.make(ROOT / "docs")
else:
    folder = ROOT / "build" / "pictures"
    folder.mkdir(exist_ok=True)
    themes = [options.theme] if options.theme else ["light", "dark"]
    for theme, scale in itertools.product(themes, [options.scale] if options.scale else [1, 2]):
        states.take_all(folder, theme, scale)
