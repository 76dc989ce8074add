"""Pure text work: given text, vocabulary and dates, never the disk or the clock."""
