"""Block copies for kernels.

Rows are short, so a loop over their items spends its time on setting up and on the branch that ends it.
numba's slice assignment is slower still, and slow to compile.
"""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from evosum.jit import kernel


def _typed_memmove(_: Any, source: Any, start: Any, target: Any, to: Any, count: Any) -> Any:
    if source.dtype != target.dtype or {source.layout, target.layout} != {"C"}:
        return None

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        origin, destination = (
            builder.gep(context.make_array(signature.args[at])(context, builder, values[at]).data, [values[at + 1]])
            for at in (0, 2)
        )
        cgutils.raw_memmove(builder, destination, origin, values[4], source.dtype.bitwidth // 8)

    return types.void(source, types.intp, target, types.intp, types.intp), generate


_memmove: Any = intrinsic(_typed_memmove)


@kernel
def copy_items(source: NDArray[Any], start: int, target: NDArray[Any], to: int, count: int) -> None:
    """`target.flat[to : to + count] = source.flat[start : start + count]`, unchecked. The two may overlap."""
    _memmove(source, start, target, to, count)


@kernel
def copy_row(source: NDArray[Any], row: int, target: NDArray[Any], to: int) -> None:
    """`target[to] = source[row]`, for contiguous arrays of one type and width."""
    width = target.shape[1]
    _memmove(source, row * width, target, to * width, width)
