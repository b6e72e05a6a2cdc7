"""Masked tables."""
