"""Random numbers for kernels: SplitMix64 on `context.state`.

A NumPy Generator costs several microseconds to pass into numba, which is more than most operators take.
"""

import numpy as np
from numpy.typing import NDArray

from evosum.jit import kernel

State = NDArray[np.uint64]


@kernel
def _bits(state: State) -> np.uint64:
    bits = state[0] + np.uint64(0x9E3779B97F4A7C15)
    state[0] = bits
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@kernel
def uniform(state: State) -> float:
    """A number in [0, 1)."""
    return np.int64(_bits(state) >> np.uint64(11)) * 2.0**-53


@kernel
def below(state: State, limit: int) -> int:
    """A whole number in [0, limit), for a limit of up to 2**31."""
    return int(np.int64(_bits(state) >> np.uint64(32))) * limit >> 32
