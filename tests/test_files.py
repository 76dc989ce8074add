import stat

import pytest

from morrow.files import replace_file


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_linked_file_is_replaced_behind_its_link_with_its_permissions(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_bytes(b"old")
    target.chmod(0o640)
    link.symlink_to(target)
    replace_file(link, b"new")
    assert (link.is_symlink(), target.read_bytes(), mode(target)) == (True, b"new", 0o640)
    assert sorted(tmp_path.iterdir()) == [tmp_path / "home", link, target]


def test_a_new_file_is_private_unless_it_has_a_model(tmp_path):
    model, private, shared = tmp_path / "model", tmp_path / "folder" / "private", tmp_path / "shared"
    replace_file(private, b"", like=model)
    model.touch()
    model.chmod(0o664)
    replace_file(shared, b"", like=model)
    assert (mode(private), mode(shared)) == (0o600, 0o664)


def test_a_failure_leaves_no_draft_behind(tmp_path):
    (folder := tmp_path / "folder").mkdir()
    with pytest.raises(IsADirectoryError):
        replace_file(folder, b"text")
    assert sorted(tmp_path.iterdir()) == [folder, tmp_path / "home"]
