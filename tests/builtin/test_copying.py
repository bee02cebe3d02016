import numpy as np
import pytest

from evosum import copy_items, copy_row


@pytest.mark.parametrize("dtype", [np.uint8, np.int32, np.float64])
@pytest.mark.parametrize(("start", "to", "count"), [(0, 1, 5), (3, 1, 6), (2, 7, 0)])
def test_overlapping_items_are_copied_as_by_a_slice(start, to, count, dtype):
    array, expected = np.arange(12, dtype=dtype).reshape(3, 4), np.arange(12)
    expected[to : to + count] = expected[start : start + count]
    copy_items(array, start, array, to, count)
    assert array.ravel().tolist() == expected.tolist()


def test_a_row_is_copied_alone():
    target = np.zeros((3, 2), np.int32)
    copy_row(np.arange(4, dtype=np.int32).reshape(2, 2), 1, target, 1)
    assert target.tolist() == [[0, 0], [2, 3], [0, 0]]
