"""Plumbing that the checker and the engines share: compilation, workers and files."""
