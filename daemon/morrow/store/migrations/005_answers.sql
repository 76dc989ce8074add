-- The owner's answers are marks too: 'keep', 'dismiss', 'dismiss-listed' and 'dismiss-old' name an item, and 'rule' and
-- 'lift' a rule such as 'heading:heartbeat'. There may be thousands, and each refresh asks for marks by their kind.
CREATE INDEX marks_by_kind ON marks (mark);
