import pytest

import evosum
import evosum.testing
from evosum.hookspecs import SLOTS

CHECKED = [
    (entry.kind, entry.name)
    for entry in evosum.default_registry().entries()
    if entry.kind in {*SLOTS.values(), "feature"} and entry.package == "evosum"
]
SHORT = {"generations": {"limit": 3}, "stagnation": {"limit": 2}, "evaluations": {"limit": 100}}


@pytest.mark.parametrize(("kind", "name"), CHECKED)
def test_builtin_conforms(kind, name):
    evosum.testing.check_plugin(kind, name, **SHORT.get(name, {}))


def test_end_marker_conforms():
    evosum.testing.check_plugin("encoding", "permutation", end_marker=True)
