import pytest

import evosum.testing


@pytest.mark.parametrize(
    ("kind", "name"), [("mutation", "reverse"), ("feature", "numbers"), ("local_search", "first_improvement")]
)
def test_plugin_conforms(kind, name):
    evosum.testing.check_plugin(kind, name)
