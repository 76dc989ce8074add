from morrow.notes.edits.dialect import with_date

__all__ = ["with_date"]
