# SPDX-License-Identifier: MPL-2.0

"""Times PyTorch's softmax and layer norm on the cases in the JSON of bench-teams-cuda, and compares the speeds."""

import argparse
import json
import re
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import torch  # type: ignore[import-not-found, unused-ignore]

ELEMENTS = 1 << 27
ROUNDS = 11
REPEATS = 8


def seconds_of(step: Callable[[], object]) -> float:
    """The same method as the benchmark's: a host clock around several calls and a wait."""
    rounds = []
    for _ in range(ROUNDS + 1):
        torch.cuda.synchronize()
        start = time.perf_counter()
        for _ in range(REPEATS):
            step()
        torch.cuda.synchronize()
        rounds.append((time.perf_counter() - start) / REPEATS)
    return median(rounds[1:])


def gigabytes_a_second(operation: str, length: int) -> float:
    x = torch.empty(ELEMENTS // length, length, device="cuda").uniform_(-4, 4)
    gain, bias = torch.empty(2, length, device="cuda").uniform_(-4, 4)
    if operation == "softmax":
        seconds = seconds_of(lambda: torch.softmax(x, dim=1))
    else:
        seconds = seconds_of(lambda: torch.nn.functional.layer_norm(x, (length,), gain, bias))
    return 8e-9 * float(x.numel()) / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path)
    report = json.loads(parser.parse_args().report.read_bytes())
    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}; GB/s")
    print(f"{'case':<32} {'PyTorch':>8} {'teams':>8} {'speed':>7}")
    for row in report["results"]:
        case = re.fullmatch(r"(softmax|layer norm), rows of (\d+)", row["case"])
        if case and row["contender"] == "TagGpuCudaRt":
            peer = gigabytes_a_second(case[1], int(case[2]))
            print(f"{row['case']:<32} {peer:8.0f} {row['value']:8.0f} {row['value'] / peer:7.2f}")


if __name__ == "__main__":
    main()
