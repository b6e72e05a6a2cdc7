"""Classes as the rest of the tool meets them, and the general ways to state one."""
