"""Portal classes."""
