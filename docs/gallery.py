"""Remakes media/gallery: a still of each scene, and a few GIFs."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

import gdvid
from gdvid.settings.catalogue import SCENES

GALLERY = Path(__file__).parents[1] / "media" / "gallery"
GIFS = {"tangent": 4, "surface": 4}
# Which beat makes the best still, where that is not the last.
BEATS = {
    "residuals": "ssr",
    "intro": "guesses",
    "parabola": "faster",
    "derivative": "short_cut",
    "chain-rule": "twice",
    "tangent": "size",
    "stopping": "arrives",
    "learning-rate": "explodes",
    "surface": "forward",
    "scaling": "why",
    "local-minima": "twin",
    "logistic": "forward",
    "tsne": "again",
    "optimizers": "momentum_valley",
    "least-squares": "by_slope",
    "models": "plane_descends",
    "losses": "drag",
    "sgd": "fan",
    "recipe": "repeat",
}


def main() -> None:
    with TemporaryDirectory() as scratch:
        record = Path(scratch, "run.json")
        record.write_text(json.dumps(gdvid.trace("sgd", optimizer="momentum").as_dict()))
        GALLERY.mkdir(parents=True, exist_ok=True)
        for scene in SCENES:
            folder, options = Path(scratch, scene), {"trace": record} if scene == "replay" else {}
            gdvid.render(scene, output=folder, quality="m", **options)
            still = max(folder.glob(f"*.{BEATS.get(scene, '')}*.png" if scene in BEATS else "*"))
            Image.open(still).convert("RGB").quantize(
                256, Image.Quantize.MAXCOVERAGE, kmeans=2
            ).save(GALLERY / f"{scene}.png", optimize=True)
    for scene, pace in GIFS.items():
        gdvid.render(scene, output=GALLERY / f"{scene}.gif", pace=pace, quality="l")


if __name__ == "__main__":
    main()
