"""Textbook families. Trusted: each file is a definition."""
