import pytest

from tests.generated import FILES, PROJECT


@pytest.mark.parametrize("name", FILES)
def test_generated_file_is_current(name):
    assert (PROJECT / name).read_text(encoding="utf-8") == FILES[name](), "run `make generated`"
