# SPDX-License-Identifier: MPL-2.0

"""Draws the charts of docs/performance.md from the tables of that page, so that each figure is written only once."""

import argparse
import sys
from pathlib import Path
from xml.etree import ElementTree

from drawing import Bars, Curves, Panel, describe, draw
from tables import Page, Table

DOCS = Path(__file__).resolve().parents[2] / "docs"


def columns(table: Table, headings: dict[str, str]) -> dict[str, dict[str, float]]:
    """A series for each heading, under the name that it has in the legend."""
    return {name: table.column(heading) for name, heading in headings.items()}


def applications(page: Page) -> list[Panel]:
    gpu = columns(page.table("Application on the H100"), {"Usual size": "Usual: speed", "Large size": "Large: speed"})
    solver = page.table("Launch-bound solver").column("Our speed")
    gpu["Usual size"]["Launch-bound solver, beside a graph"] = solver["CUDA, as a graph"]
    cpu = columns(
        page.table("Application on 16 cores"), {"Usual size": "Usual: Omp2Blocks", "Large size": "Large: Omp2Blocks"}
    )
    return [
        Bars("Applications on the H100", "Speed relative to the CUDA twin; above 1 is faster", gpu),
        Bars("Applications on 16 cores, with Omp2Blocks", "Speed relative to the OpenMP twin", cpu),
    ]


def gpu_style(page: Page) -> list[Panel]:
    times = columns(page.table("Kernel on 16 cores"), {name: name for name in ["alpaka", "CUDA", "OpenCL C"]})
    return [Bars("GPU-style kernels on 16 cores", "Time relative to Intel's OpenCL; below 1 is faster", times)]


def for_each(page: Page) -> list[Panel]:
    speeds = columns(
        page.table("Elements of the triad"),
        {"H100": "Speed on the H100", "16 cores, Omp2Blocks": "Omp2Blocks", "16 cores, Threads": "Threads"},
    )
    return [
        Curves("A triad by forEach, beside plain CUDA and OpenMP", "Speed relative to the twin", speeds, "Elements")
    ]


def teams(page: Page) -> list[Panel]:
    speeds = columns(
        page.table("Row length of the softmax"), {"Softmax": "Speed", "Softmax, three loops": "Three loops"}
    )
    speeds["Layer norm"] = page.table("Row length of the layer norm").column("Speed")
    return [Curves("Softmax and layer norm on the H100", "Speed relative to tuned CUDA", speeds, "Row length")]


def tiles(page: Page) -> list[Panel]:
    narrow = columns(page.table("Sides in 16 bits"), {name: f"{name}: speed" for name in ["bf16", "fp16"]})
    wide = columns(page.table("Sides in 32 and 64 bits"), {name: f"{name}: speed" for name in ["float", "double"]})
    attention = columns(page.table("Attention"), {"bf16": "Speed"})
    return [
        Bars("Matrix products in 16 bits on the H100, by side", "Speed relative to cuBLAS; above 1 is faster", narrow),
        Bars("The same in 32 and 64 bits", "Speed relative to cuBLAS", wide),
        Bars("Attention in bf16 on the H100", "Speed relative to cuDNN", attention),
    ]


def algorithms(page: Page) -> list[Panel]:
    table = page.table("Algorithm on the H100")
    sizes = [heading for heading in table.header if heading.startswith("2^")]
    speeds = {name: table.row(name, sizes) for name, peer, *_ in table.rows if peer == "CUB"}
    return [Curves("Algorithms on the H100", "Speed relative to CUB", speeds, "Elements")]


def sorting(page: Page) -> list[Panel]:
    keys = columns(page.table("Number of uint32_t keys"), {"uint32_t": "Speed"})
    others = columns(page.table("Sort on the H100"), {f"{size} keys": size for size in ["2^10", "2^20", "2^26"]})
    return [
        Curves("Sorting uint32_t keys on the H100", "Speed relative to CUB", keys, "Keys"),
        Bars("Other sorts on the H100", "Speed relative to CUB; above 1 is faster", others),
    ]


CHARTS = {
    "speed-applications.svg": applications,
    "speed-gpu-style.svg": gpu_style,
    "speed-for-each.svg": for_each,
    "speed-teams.svg": teams,
    "speed-tiles.svg": tiles,
    "speed-algorithms.svg": algorithms,
    "speed-sorting.svg": sorting,
}


def shows(picture: Path, panels: list[Panel]) -> bool:
    """Compares the descriptions, since the rest of the file depends on the version of Matplotlib."""
    return picture.exists() and ElementTree.parse(picture).findtext(".//{*}description") == describe(panels)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="draw nothing, but fail if a chart differs from its table")
    arguments = parser.parse_args()

    page = Page(DOCS / "performance.md")
    charts = {DOCS / "pictures" / name: panels_of(page) for name, panels_of in CHARTS.items()}
    if not arguments.check:
        for picture, panels in charts.items():
            draw(picture, panels)
    elif stale := [picture.name for picture, panels in charts.items() if not shows(picture, panels)]:
        sys.exit(f"These charts differ from their tables: {', '.join(stale)}. Run script/bench --charts.")


if __name__ == "__main__":
    main()
