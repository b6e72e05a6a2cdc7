"""The engines. They search and are not trusted: the checker decides."""
