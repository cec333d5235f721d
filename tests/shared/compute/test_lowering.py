"""A kernel compiled by our steps does what NumPy does, and holds on to nothing."""

import gc
import sys
import weakref
from typing import NamedTuple

import numpy as np
import pytest

from pecia.shared.compute.kernels import inner_kernel, kernel


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    """Or a change to the compiler would go untested."""
    monkeypatch.setenv("PECIA_CACHE", str(tmp_path))


def move(source, target, rows, columns):
    for at in range(len(rows)):
        target[rows[at], columns[at]] = source[rows[at]][-1] + source[0, columns[at]]


@pytest.mark.parametrize(
    ("kind", "order", "rows"),
    [
        (np.uint8, "C", np.array([-1, 0, -200], np.int16)),
        (np.bool_, "C", np.array([1, 0, 199], np.uint8)),
        (np.float32, "F", np.array([-1, 0, 150], np.int64)),
    ],
)
def test_elements_are_found_and_converted_as_in_numpy(kind, order, rows):
    source = np.asarray(np.arange(600).reshape(200, 3) % 101, order=order)
    columns = np.array([-3, 2, 1], np.int8)
    ours, numpys = (np.zeros(source.shape, kind, order) for _ in range(2))
    kernel(move)(source, ours, rows, columns)
    move(source, numpys, rows, columns)
    assert ours.any()
    assert np.array_equal(ours, numpys)


class Halves(NamedTuple):
    first: np.ndarray
    second: np.ndarray


@inner_kernel
def halves(numbers):
    return Halves(numbers[:2], numbers[2:])


def borrowing(numbers):
    parts = Halves(numbers[:2], numbers[2:])
    parts.first[:] = 0
    return parts.second[0] + numbers[1:][0]


def through_a_callee(numbers):
    return halves(numbers).second[0]


def returning_a_view(numbers):
    return numbers[1:]


def copying(numbers):
    numbers[1:] = numbers[:-1]
    return numbers[numbers[:2]][1] + (numbers * 2 + 1)[3]


@pytest.mark.parametrize("function", [borrowing, through_a_callee, returning_a_view, copying])
def test_an_argument_lives_as_long_as_it_is_used(function):
    numbers = np.arange(4)
    references, alive = sys.getrefcount(numbers), weakref.ref(numbers)
    found = kernel(function)(numbers)
    gc.collect()
    assert sys.getrefcount(numbers) == references + (function is returning_a_view)
    del numbers
    assert np.array_equal(found, function(np.arange(4)))
    del found
    assert alive() is None
