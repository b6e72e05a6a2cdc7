"""Pictures, made of a few shapes."""
