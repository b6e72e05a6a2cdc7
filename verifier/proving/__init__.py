"""From a claim to a checked certificate on disk."""
