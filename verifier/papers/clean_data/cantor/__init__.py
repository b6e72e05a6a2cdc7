"""The two Cantor classes."""
