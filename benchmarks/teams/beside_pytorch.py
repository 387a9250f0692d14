# SPDX-License-Identifier: MPL-2.0

"""Times PyTorch's softmax and layer norm on the cases in the JSON of bench-teams-cuda, and compares the speeds."""

import argparse
import json
import re
import time
from collections.abc import Callable
from pathlib import Path
from statistics import quantiles

import torch  # type: ignore[import-not-found, unused-ignore]

ELEMENTS = 1 << 27
ROUNDS = 11
REPEATS = 8


def seconds_of(step: Callable[[], object]) -> list[float]:
    """The quartiles, by the same method as the benchmark's: a host clock around several calls and a wait."""
    rounds = []
    for _ in range(ROUNDS + 1):
        torch.cuda.synchronize()
        start = time.perf_counter()
        for _ in range(REPEATS):
            step()
        torch.cuda.synchronize()
        rounds.append((time.perf_counter() - start) / REPEATS)
    return quantiles(rounds[1:])


def measure(operation: str, length: int) -> tuple[float, float]:
    """The rate in GB/s, and its spread."""
    x = torch.empty(ELEMENTS // length, length, device="cuda").uniform_(-4, 4)
    gain, bias = torch.empty(2, length, device="cuda").uniform_(-4, 4)
    if operation == "softmax":
        low, median, high = seconds_of(lambda: torch.softmax(x, dim=1))
    else:
        low, median, high = seconds_of(lambda: torch.nn.functional.layer_norm(x, (length,), gain, bias))
    return 8e-9 * float(x.numel()) / median, (high - low) / median


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path)
    report = json.loads(parser.parse_args().report.read_bytes())
    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}; GB/s")
    print(f"{'case':<32} {'PyTorch':>8} {'spread':>7} {'teams':>8} {'speed':>7}")
    for row in report["results"]:
        case = re.fullmatch(r"(softmax|layer norm), rows of (\d+)", row["case"])
        if case and row["contender"] == "TagGpuCudaRt":
            peer, spread = measure(case[1], int(case[2]))
            print(f"{row['case']:<32} {peer:8.0f} {spread:7.1%} {row['value']:8.0f} {row['value'] / peer:7.2f}")


if __name__ == "__main__":
    main()
