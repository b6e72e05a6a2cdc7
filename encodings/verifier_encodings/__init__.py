"""Claims as CNF: pure, deterministic functions that the checker calls too."""
