from morrow.service.logs import describe_error


def test_an_unforeseen_error_is_logged_without_its_message():
    note = "dinner with the Okafors"
    try:
        int(note)
    except ValueError as error:
        described = describe_error(error)
    assert described["error"] == "ValueError"
    assert described["traceback"][0].startswith("test_logs.py:")
    assert "Okafors" not in str(described)
