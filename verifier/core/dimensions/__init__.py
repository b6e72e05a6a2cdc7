"""The dimensions: what each one means, and what counts as a witness."""
