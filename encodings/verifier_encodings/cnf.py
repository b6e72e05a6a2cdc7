"""A formula in conjunctive normal form, with named variables."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations
from typing import Any

from verifier.errors import TooLarge
from verifier.runtime.deadline import checkpoint

MAX_LITERALS = 10_000_000
MAX_PAIRWISE = 6

Name = tuple[Any, ...]  # such as ("bit", 2, 0); made of strings, integers and tuples
Clause = tuple[int, ...]


class CNF:
    """Variables are numbered from 1 in order of first mention, and clauses in order of addition."""

    def __init__(self) -> None:
        self.variables: dict[Name, int] = {}
        self.clauses: list[Clause] = []
        self.literals = 0

    def var(self, *name: Hashable) -> int:
        return self.variables.setdefault(name, len(self.variables) + 1)

    def add(self, *literals: int) -> None:
        """Add a clause, less its repeated literals. A tautology is left out."""
        clause = dict.fromkeys(literals)
        if not any(-literal in clause for literal in clause):
            self.clauses.append(tuple(clause))
            self.literals += len(clause)
            limit_literals(self.literals)
            if not len(self.clauses) % 4096:
                checkpoint()

    def implies(self, literal: int, others: Sequence[int]) -> None:
        """A clause for each of the others, none of which may be about the same variable."""
        self.clauses += [(-literal, other) for other in others]
        self.literals += 2 * len(others)
        limit_literals(self.literals)
        checkpoint()

    def at_most_one(self, literals: Sequence[int]) -> None:
        """Pair by pair for a few, and else by a ladder: rung i is the `or` of literals 0 to i."""
        if len(literals) <= MAX_PAIRWISE:
            for a, b in combinations(literals, 2):
                self.add(-a, -b)
            return
        ladder = len(self.clauses)
        for i, literal in enumerate(literals[:-1]):
            rung = self.var("rung", ladder, i)
            self.add(-literal, rung)
            self.add(-rung, -literals[i + 1])
            if i:
                self.add(-self.var("rung", ladder, i - 1), rung)

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.add(*literals)
        self.at_most_one(literals)

    def dimacs(self) -> Iterator[str]:
        """The lines of a DIMACS file, whose comments name the variables."""
        for (kind, *indices), number in self.variables.items():
            yield f"c {number} {kind}({', '.join(map(ascii, indices))})\n"
        yield f"p cnf {len(self.variables)} {len(self.clauses)}\n"
        for clause in self.clauses:
            yield " ".join(map(str, (*clause, 0))) + "\n"


def limit_literals(count: int) -> None:
    if count > MAX_LITERALS:
        raise TooLarge(f"the SAT formula is too large: it passes {MAX_LITERALS:,} literals")
