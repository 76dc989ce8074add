"""From mentions to items: which lines are one commitment, and what they come to."""
