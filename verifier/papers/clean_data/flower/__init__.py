"""The flower."""
