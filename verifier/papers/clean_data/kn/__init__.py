"""The incidence class of a complete graph."""
