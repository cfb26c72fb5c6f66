"""Prints the two tables of docs/performance.md. Run it on an otherwise idle machine.

./run python benchmarks/speed.py BY_HAND.py --manimgx PATH/TO/manimgx
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from targets import print_targets
from workloads import print_workloads

PARTS = ["peers", "renderer_alone", "every_scene", "start_up", "scaling", "big_tables", "workloads"]
FILE = click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path)


@click.command()
@click.argument("peer", type=FILE, required=False)
@click.option("--manimgx", type=FILE, help="The manimgx command, in an environment of its own.")
@click.option("--only", type=click.Choice(PARTS), multiple=True, default=PARTS)
def main(peer: Path | None, manimgx: Path | None, only: list[str]) -> None:
    """PEER is a file with the scenes Tangent, Sgd and Surface3D, written by hand in stock Manim."""
    with TemporaryDirectory() as folder:
        os.environ["GDVID_CACHE"] = str(Path(folder, "cache"))
        print_targets(Path(folder), peer, manimgx, only)
        if "workloads" in only:
            print_workloads(Path(folder))


if __name__ == "__main__":
    main()
