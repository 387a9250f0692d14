#!/usr/bin/env python3
# SPDX-License-Identifier: MPL-2.0

"""Prints include/alpaka/simd/series/Coefficients.hpp, and each polynomial's relative error to standard error.

A polynomial is fitted by weighted least squares at Chebyshev nodes, which comes close to the least maximal error.
"""

import math
import struct
import sys
from collections.abc import Callable
from decimal import Decimal, getcontext

getcontext().prec = 450  # erfc(27.5) is what remains of 1 - erf after 330 digits
NODES = 72
ONE = Decimal(1)

# A function gives the polynomial's ideal value at a point, and what an error there does to the final result.
Target = Callable[[Decimal], tuple[Decimal, Decimal]]


def series(term: Decimal, ratio: Callable[[int], Decimal]) -> Decimal:
    """The sum of a series whose k-th term is ratio(k) times the one before."""
    total, k = Decimal(0), 0
    while total + term != total:
        total, k = total + term, k + 1
        term *= ratio(k)
    return total


PI = series(Decimal(2), lambda k: Decimal(k) / (2 * k + 1))


def erf(x: Decimal) -> Decimal:
    return 2 / PI.sqrt() * (-x * x).exp() * series(x, lambda k: 2 * x * x / (2 * k + 1))


def exp_target(r: Decimal) -> tuple[Decimal, Decimal]:
    return (r.exp() - 1 - r) / (r * r), r * r / r.exp()


def expm1_target(r: Decimal) -> tuple[Decimal, Decimal]:
    return (r.exp() - 1 - r) / (r * r), r * r / (r.exp() - 1)


def erf_target(x: Decimal) -> tuple[Decimal, Decimal]:
    value = erf(x)
    return -(1 - value).ln() / x - 1, x * (1 - value) / value


def erfc_target(centre: int) -> Target:
    def target(t: Decimal) -> tuple[Decimal, Decimal]:
        x = centre * (1 + t) / (1 - t)
        value = (1 - erf(x)) * (x * x).exp() * (2 * x + 1)
        return value - 1, 1 / value

    return target


def sine_target(square: Decimal) -> tuple[Decimal, Decimal]:
    value = series(PI, lambda k: -PI * PI * square / (2 * k * (2 * k + 1)))
    return value, 1 / value


def solve(rows: list[list[Decimal]]) -> list[Decimal]:
    """Gauss-Jordan elimination of a positive definite system, whose last column is the right-hand side."""
    for i in range(len(rows)):
        pivot = [entry / rows[i][i] for entry in rows[i]]
        rows = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[-1] for row in rows]


def fit(name: str, kind: str, target: Target, interval: tuple[float, float], count: int) -> str:
    """Rounds one coefficient at a time, and fits the higher ones again so that they make up for it."""
    middle, radius = (interval[0] + interval[1]) / 2, (interval[1] - interval[0]) / 2
    nodes = [Decimal(middle + radius * math.cos(math.pi * (i + 0.5) / NODES)) for i in range(NODES)]
    samples = [(x, *target(x)) for x in nodes]
    powers = [sum((w * w * x**k for x, _, w in samples), Decimal(0)) for k in range(2 * count)]
    literals = []
    for k in range(count):
        free = range(k, count)
        sides = [sum((w * w * x**i * y for x, y, w in samples), Decimal(0)) for i in free]
        value = float(solve([[powers[i + j] for j in free] + [sides[i - k]] for i in free])[0])
        if kind == "float":
            value = struct.unpack("f", struct.pack("f", value))[0]
        literals.append(f"{value:.9g}F" if kind == "float" else repr(value))
        samples = [(x, y - Decimal(value) * x**k, w) for x, y, w in samples]
    print(f"{name}<{kind}>: {max(abs(y * w) for _, y, w in samples):.1e}", file=sys.stderr)
    rows = "".join(f"            {', '.join(literals[i : i + 4])},\n" for i in range(0, count, 4))
    return f"        static constexpr {kind} {name}[] = {{\n{rows}        }};\n"


def main() -> None:
    bits = f"{int(2**224 / PI):056x}"
    words = ", ".join(f"0x{bits[i : i + 8]}" for i in range(0, len(bits), 8))
    print("""// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \\file
//! Written by tools/fit_series.py. A polynomial starts with its constant term.

#include <cstdint>

// clang-format off
namespace alpaka::detail::pack
{
    //! exp(r) = 1 + r + r^2 exp[r]                    for |r| <= ln(2)
    //! expm1(r) = r + r^2 expm1[r]                    for |r| <= ln(2) / 2
    //! erf(x) = 1 - exp(-x - x erf[x])                for 0 <= x <= erfEnd
    //! erfc(x) = exp(-x^2) (1 + erfc[t]) / (2 x + 1)  for 0 <= x <= erfcEnd, t = (x - erfcCentre) / (x + erfcCentre)
    template<typename T>
    struct Coefficients;
""")
    kinds = ("float", 4, 10.5, 2, (6, 5, 9, 10)), ("double", 6, 27.5, 4, (12, 10, 23, 22))
    for kind, erf_end, erfc_end, centre, counts in kinds:
        last = (erfc_end - centre) / (erfc_end + centre)
        print(f"    template<>\n    struct Coefficients<{kind}>\n    {{")
        for name, value in ("erfEnd", erf_end), ("erfcEnd", erfc_end), ("erfcCentre", centre):
            print(f"        static constexpr {kind} {name} = {value};")
        print(fit("exp", kind, exp_target, (-0.694, 0.694), counts[0]), end="")
        print(fit("expm1", kind, expm1_target, (-0.347, 0.347), counts[1]), end="")
        print(fit("erf", kind, erf_target, (0, erf_end), counts[2]), end="")
        print(fit("erfc", kind, erfc_target(centre), (-1, last), counts[3]), end="")
        print("    };\n")
    print("    //! sin(pi r) = r sine[r^2] for |r| <= 1 / 2, to the precision of a float.")
    print("    struct SineCoefficients\n    {")
    print(fit("sine", "double", sine_target, (0, 0.25), 5), end="")
    print(f"        static constexpr std::uint32_t bitsOfInversePi[] = {{\n            {words},\n        }};")
    print("    };\n}\n\n// clang-format on")


main()
