-- The owner's answers are marks too: 'keep', 'dismiss' and 'dismiss-listed' name an item, and 'rule' and 'lift' a rule
-- such as 'heading:heartbeat'. A workspace may come to have thousands, and each refresh asks for marks by their kind.
CREATE INDEX marks_by_kind ON marks (mark);
