# SPDX-License-Identifier: MPL-2.0

"""Times the attention of the examples beside cuDNN's and PyTorch's own, on the same tensors and in turns."""

import argparse
import ctypes
import time
from collections.abc import Callable
from pathlib import Path
from statistics import quantiles

import torch  # type: ignore[import-not-found, unused-ignore]
from torch.nn.attention import SDPBackend, sdpa_kernel  # type: ignore[import-not-found, unused-ignore]

BATCH = 4
HEADS = 16
ROUNDS = 12
REPEATS = 20
CASES = [(4096, 128, False), (4096, 128, True), (1024, 128, False), (4096, 64, False)]


def quartiles(contenders: dict[str, Callable[[int], object]]) -> dict[str, list[float]]:
    """The method of the other benchmarks: a host clock around several calls and a wait, in interleaved rounds."""
    names = list(contenders)
    seconds: dict[str, list[float]] = {name: [] for name in names}
    for turn in range(ROUNDS * len(names)):
        name = names[turn % len(names)]
        contenders[name](REPEATS // 4)
        start = time.perf_counter()
        contenders[name](REPEATS)
        seconds[name].append((time.perf_counter() - start) / REPEATS)
    return {name: quantiles(rounds) for name, rounds in seconds.items()}


def compare(libraries: list[Path], tokens: int, width: int, causal: bool) -> None:
    q, k, v = torch.randn(3, BATCH, HEADS, tokens, width, device="cuda", dtype=torch.bfloat16)
    attend = torch.nn.functional.scaled_dot_product_attention
    wanted = attend(q[-1].float(), k[-1].float(), v[-1].float(), is_causal=causal)

    def by_pytorch(backend: SDPBackend) -> Callable[[int], object]:
        def run(repeats: int) -> object:
            with sdpa_kernel(backend):
                for _ in range(repeats):
                    out = attend(q, k, v, is_causal=causal)
            torch.cuda.synchronize()
            return out

        return run

    def by_tiles(library: Path) -> Callable[[int], object]:
        function = ctypes.CDLL(str(library.resolve())).attention
        out = torch.full_like(q, float("nan"))
        arrays = [ctypes.c_void_p(array.data_ptr()) for array in (out, q, k, v)]

        def run(repeats: int) -> object:
            function(*arrays, BATCH * HEADS, tokens, width, ctypes.c_bool(causal), repeats)
            return out

        return run

    contenders = {"cuDNN": by_pytorch(SDPBackend.CUDNN_ATTENTION)}
    contenders |= {library.stem: by_tiles(library) for library in libraries}
    torch.cuda.synchronize()
    for name, run in contenders.items():
        if not torch.dist(torch.as_tensor(run(1))[-1].float(), wanted) < 0.005 * wanted.norm():
            raise SystemExit(f"{name} gives a wrong result")

    case = f"{tokens} tokens, heads of {width}" + (", causal" if causal else "")
    operations = (2 if causal else 4) * BATCH * HEADS * tokens * tokens * width
    # The flash kernel draws less power. In the same rounds, it would raise the clock for whichever followed it.
    seconds = quartiles(contenders) | quartiles({"flash": by_pytorch(SDPBackend.FLASH_ATTENTION)})
    for name, (low, median, high) in seconds.items():
        speed = seconds["cuDNN"][1] / median
        print(f"{case:<36} {name:<28} {operations / median / 1e12:8.1f} {speed:7.3f} {(high - low) / median:7.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", type=Path, nargs="+", help="builds of attention.cpp")
    libraries = parser.parse_args().libraries
    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}, cuDNN {torch.backends.cudnn.version()}")
    print(f"{'case':<36} {'contender':<28} {'TFLOP/s':>8} {'speed':>7} {'spread':>7}")
    for tokens, width, causal in CASES:
        compare(libraries, tokens, width, causal)


if __name__ == "__main__":
    main()
