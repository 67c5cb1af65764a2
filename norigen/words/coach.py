"""What Hint, Nudge and Check say."""
