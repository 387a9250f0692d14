# SPDX-License-Identifier: MPL-2.0

"""Runs the extension on each library's arrays. Name the classes to run; exit code 77 means that all were skipped."""

import gc
import importlib
import importlib.util
import sys
import time
import unittest
import weakref
from collections.abc import Callable
from typing import Any

import numpy as np

affine: Any = importlib.import_module("affine")


def ramp(rows: int = 5, columns: int = 7) -> Any:
    return np.arange(rows * columns, dtype=np.float32).reshape(rows, columns)


def eventually(condition: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + 10
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.001)
    return condition()


def require(library: str) -> Any:
    if importlib.util.find_spec(library) is None:
        raise unittest.SkipTest(f"{library} is not installed")
    return importlib.import_module(library)


class Old:
    """An array as libraries gave them before DLPack 1.0."""

    def __init__(self, array: Any) -> None:
        self.array = array

    def __dlpack_device__(self) -> Any:
        return self.array.__dlpack_device__()

    def __dlpack__(self, *, stream: int | None = None) -> Any:
        return self.array.__dlpack__(stream=stream)


class NumPy(unittest.TestCase):
    """The same cases run on the other libraries, which replace `give` and `fetch`."""

    library: Any = np

    def give(self, array: Any) -> Any:
        return array.copy()

    def fetch(self, array: Any) -> Any:
        return array

    def assert_holds(self, array: Any, expected: Any) -> None:
        np.testing.assert_array_equal(self.fetch(array), expected)

    def assert_refused(self, array: Any, text: str, kind: type[Exception] = BufferError) -> None:
        with self.assertRaisesRegex(kind, text):
            affine.apply(array, 2, 1)

    def test_works_in_place(self) -> None:
        for shape in (5, 7), (1, 1), (1, 9), (9, 1), (0, 3), (300, 1001):
            x = self.give(ramp(*shape))
            affine.apply(x, 2, 1)
            self.assert_holds(x, 2 * ramp(*shape) + 1)

    def test_changes_only_a_window(self) -> None:
        for window in np.s_[1:4, 2:5], np.s_[::2, 1:], np.s_[:, 3:4], np.s_[2:3, :]:
            x, expected = self.give(ramp()), ramp()
            result = self.library.from_dlpack(affine.apply(x[window], 2, 1))
            expected[window] = 2 * expected[window] + 1
            self.assert_holds(x, expected)
            self.assert_holds(result, expected[window])

    def test_result_shares_the_elements(self) -> None:
        x = self.give(ramp())
        result = self.library.from_dlpack(affine.apply(x, 1, 0))
        affine.apply(x, 3, 0)
        self.assert_holds(result, 3 * ramp())

    def test_speaks_the_old_protocol(self) -> None:
        x = self.give(ramp())
        affine.apply(Old(affine.apply(Old(x), 2, 0)), 1, 1)
        self.assert_holds(x, 2 * ramp() + 1)

    def test_refuses_by_name(self) -> None:
        x = self.give(ramp())
        self.assert_refused(self.give(ramp().astype(np.float64)), "elements are float64, not float32")
        self.assert_refused(self.give(ramp().astype(np.int32)), "elements are int32, not float32")
        self.assert_refused(x[0], "has 1 dimensions, not 2")
        self.assert_refused(x.T, r"strides \(1, 7\) for shape \(7, 5\) are transposed")
        self.assert_refused(x[:, ::2], "leave gaps within a row", RuntimeError)
        self.assert_holds(x, ramp())


class Protocol(unittest.TestCase):
    def test_keeps_the_array_just_as_long_as_needed(self) -> None:
        x = ramp()
        alive = weakref.ref(x)
        result = affine.apply(x, 2, 1, False)
        unused = result.__dlpack__()
        shared = np.from_dlpack(result)
        del x, result, unused
        gc.collect()
        self.assertIsNotNone(alive())
        np.testing.assert_array_equal(shared, 2 * ramp() + 1)
        del shared
        self.assertTrue(eventually(lambda: alive() is None))

    def test_lets_go_of_a_refused_array(self) -> None:
        x = ramp()
        references = sys.getrefcount(x)
        with self.assertRaisesRegex(BufferError, "are negative"):
            affine.apply(x[::-1], 2, 1)
        self.assertEqual(sys.getrefcount(x), references)

    def test_refuses_a_read_only_array(self) -> None:
        x = ramp()
        x.flags.writeable = False
        # Unless both sides know DLPack 1.0, it is NumPy that refuses.
        with self.assertRaisesRegex(BufferError, "is read-only|readonly"):
            affine.apply(x, 2, 1)

    def test_refuses_what_is_no_array_of_ours(self) -> None:
        class Elsewhere(Old):
            def __dlpack_device__(self) -> Any:
                return 4, 0

        with self.assertRaisesRegex(TypeError, "'list'> is no array"):
            affine.apply([[1.0]], 2, 1)
        with self.assertRaisesRegex(BufferError, "on a device of DLPack's type 4, not on the CPU"):
            affine.apply(Elsewhere(ramp()), 2, 1)

    def test_result_answers_each_request(self) -> None:
        result = affine.apply(ramp(), 2, 1)
        self.assertEqual(result.__dlpack_device__(), (1, 0))
        self.assertIn('"dltensor"', repr(result.__dlpack__(max_version=(0, 8), dl_device=(1, 0), copy=False)))
        versioned = '"dltensor_versioned"' if affine.dlpack_version >= 1 else '"dltensor"'
        self.assertIn(versioned, repr(result.__dlpack__(max_version=(1, 0))))
        self.assertRaisesRegex(BufferError, "makes no copy", result.__dlpack__, copy=True)
        self.assertRaisesRegex(BufferError, "is on the CPU", result.__dlpack__, dl_device=(2, 0))
        self.assertRaises(TypeError, result.__dlpack__, stream="mine")
        self.assertRaises(TypeError, result.__dlpack__, max_version=1)
        self.assertRaises(TypeError, type(result))


class PyTorch(NumPy):
    def setUp(self) -> None:
        self.library = require("torch")
        if not self.library.cuda.is_available():
            self.skipTest("PyTorch finds no GPU")

    def give(self, array: Any) -> Any:
        return self.library.tensor(array, device="cuda")

    def fetch(self, array: Any) -> Any:
        return array.cpu().numpy()

    def address_of(self, array: Any) -> Any:
        return array.data_ptr()

    def new_stream(self) -> Any:
        return self.library.cuda.stream(self.library.cuda.Stream())

    def dawdle(self) -> Callable[[], bool]:
        """Keeps the current stream busy for some 100 ms. The result tells whether that is over."""
        self.library.cuda._sleep(200_000_000)
        over: Callable[[], bool] = self.library.cuda.current_stream().record_event().query
        return over

    def test_orders_three_streams_without_waiting(self) -> None:
        for _ in range(2):  # the first round loads the kernels, which may wait
            x = self.give(ramp())
            self.fetch(x)
            with self.new_stream():
                is_over = self.dawdle()
                x += 10
                result = affine.apply(x, 2, 1, False)
            with self.new_stream():
                shared = self.library.from_dlpack(result)
                shared *= 3
                has_waited = is_over()
                self.assert_holds(shared, 3 * (2 * (ramp() + 10) + 1))
        self.assertFalse(has_waited)

    def test_keeps_a_dropped_array_until_the_kernel_has_run(self) -> None:
        for _ in range(2):
            x, y = self.give(ramp()), self.give(ramp())
            address = self.address_of(x)
            self.dawdle()
            affine.apply(x, 2, 1, False)
            del x
            others = [self.library.empty_like(y) for _ in range(100)]
            affine.apply(y, 1, 0)
        self.assertNotIn(address, map(self.address_of, others))

    def test_keeps_a_dropped_result_until_its_consumer_is_done(self) -> None:
        x, y = self.give(ramp()), self.give(ramp())
        address = self.address_of(x)
        result = affine.apply(x, 2, 1)
        with self.new_stream():
            shared = self.library.from_dlpack(result)
            is_over = self.dawdle()
        del x, result, shared
        others = [self.library.empty_like(y) for _ in range(100)]
        self.assertTrue(is_over() or address not in map(self.address_of, others))
        affine.apply(y, 1, 0)
        others += [self.library.empty_like(y) for _ in range(100)]
        self.assertIn(address, map(self.address_of, others))

    def test_refuses_a_stream_that_is_none(self) -> None:
        result = affine.apply(self.give(ramp()), 2, 1)
        self.assertRaisesRegex(BufferError, "-2 names no stream", result.__dlpack__, stream=-2)


class CuPy(PyTorch):
    def setUp(self) -> None:
        self.library = require("cupy")
        if not self.library.cuda.is_available():
            self.skipTest("CuPy finds no GPU")

    def give(self, array: Any) -> Any:
        return self.library.array(array)

    def fetch(self, array: Any) -> Any:
        return array.get()

    def address_of(self, array: Any) -> Any:
        return array.data.ptr

    def new_stream(self) -> Any:
        return self.library.cuda.Stream(non_blocking=True)

    def dawdle(self) -> Callable[[], bool]:
        source = 'extern "C" __global__ void spin() { for(auto t = clock64(); clock64() - t < 200000000;); }'
        self.library.RawKernel(source, "spin")((1,), (1,), ())
        event = self.library.cuda.get_current_stream().record()
        return lambda: bool(event.done)

    def test_takes_managed_memory(self) -> None:
        with self.library.cuda.using_allocator(self.library.cuda.malloc_managed):
            x = self.give(ramp())
        affine.apply(x, 2, 1)
        self.assert_holds(x, 2 * ramp() + 1)


if __name__ == "__main__":
    outcome = unittest.main(exit=False).result
    for reason in sorted({reason for _, reason in outcome.skipped}):
        print("skipped:", reason)
    sys.exit(1 if not outcome.wasSuccessful() else 77 if len(outcome.skipped) >= outcome.testsRun else 0)
