"""The rules in which upper bounds are proved."""
