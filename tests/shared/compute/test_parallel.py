from itertools import count, islice

import pytest

from pecia.shared.compute.parallel import parallel_stream, using_threads


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_a_stream_keeps_its_order_and_reads_only_a_little_ahead(threads):
    numbers = count()
    with using_threads(threads):
        assert list(parallel_stream(str, range(300))) == list(map(str, range(300)))
        assert list(islice(parallel_stream(str, numbers), 3)) == ["0", "1", "2"]
    assert next(numbers) < 30


@pytest.mark.parametrize("threads", [1, 3])
def test_a_stream_raises_what_its_function_does(threads):
    with using_threads(threads), pytest.raises(ZeroDivisionError):
        list(parallel_stream(lambda number: 1 / (number - 50), range(100)))
