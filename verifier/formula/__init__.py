"""Classes given by a formula, and the proof rules about them. Trusted: it imports no solver."""
