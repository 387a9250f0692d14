# SPDX-License-Identifier: MPL-2.0

"""Draws the applications' speed relative to their twins, from the JSON of bench-apps-cuda and bench-apps-cpu."""

import argparse
import json
from dataclasses import dataclass
from pathlib import Path
from statistics import harmonic_mean

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

BACK_ENDS = {"TagGpuCudaRt": "CUDA", "TagCpuOmp2Blocks": "OpenMP", "TagCpuThreads": "Thread pool"}


@dataclass
class Run:
    hardware: str
    twin: str
    speeds: dict[str, dict[str, float]]  # by back end, then by case; the default back end is first


def read(path: Path) -> Run:
    report = json.loads(path.read_bytes())
    rows = report["results"]
    speeds = {
        name: {row["case"]: row["speed"] for row in rows if row["contender"] == tag} for tag, name in BACK_ENDS.items()
    }
    twin = rows[0]["contender"] if rows else ""
    return Run(report["hardware"], twin, {name: cases for name, cases in speeds.items() if cases})


def draw(axes: Axes, run: Run) -> None:
    height = 0.8 / len(run.speeds)
    for turn, (name, cases) in enumerate(run.speeds.items()):
        places = [row - 0.4 + (turn + 0.5) * height for row in range(len(cases))]
        bars = axes.barh(places, list(cases.values()), height, label=f"{name} back end")
        axes.bar_label(bars, fmt="%.2f", padding=2, fontsize=8)
        axes.set_yticks(range(len(cases)), list(cases))
    axes.axvline(1, color="black", linewidth=0.8, zorder=0)
    axes.margins(x=0.12)
    axes.invert_yaxis()
    axes.set_title(run.hardware, fontsize=10)
    axes.set_xlabel(f"Speed relative to hand-written {run.twin}")
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.12), ncol=2, frameon=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chart", type=Path, help="the image to write")
    parser.add_argument("results", type=Path, nargs="+")
    arguments = parser.parse_args()

    runs = [run for run in map(read, arguments.results) if run.speeds]
    if not runs:
        print("No application has run, so there is no chart.")
        return
    figure = Figure(figsize=(6 * len(runs), 5.5), layout="constrained")
    for column, run in enumerate(runs, 1):
        draw(figure.add_subplot(1, len(runs), column), run)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "alpaka"}):
        figure.savefig(arguments.chart, metadata={"Date": None})
    print(f"Drew {arguments.chart}.")

    defaults = [next(iter(run.speeds.values())) for run in runs]
    usual = [speed for cases in defaults for case, speed in cases.items() if not case.endswith("large")]
    if usual:
        print(f"On the default back ends, without the large sizes, the harmonic mean is {harmonic_mean(usual):.3f}.")


if __name__ == "__main__":
    main()
