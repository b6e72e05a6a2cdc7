"""The SAT engine. Its proofs follow the checker's rule `lrat`."""

import numpy as np

from verifier.engines.base import Engine, Proof, Undecided, Witness
from verifier.engines.sat.masked import find_box
from verifier.engines.sat.solving import Model, solve
from verifier.engines.search import Search, witness
from verifier_encodings.claims import Formula, formula, unrolled_blocks


class Sat(Engine):
    def decide(self, size: int) -> Witness | Proof:
        by_rule = unrolled_blocks(self.cls, self.dimension)
        return self._by_rule(size) if by_rule else self._by_table(size)

    def _ask(self, size: int) -> Proof | tuple[Formula, Model]:
        built = formula(self.cls, self.dimension, size)
        answer = solve(built.cnf)
        if isinstance(answer, str):
            return Proof(size, {"rule": "lrat", "encoding": built.encoding, "lrat": answer})
        return built, answer

    def _by_rule(self, size: int) -> Witness | Proof:
        """A model of the tree is no witness: its masks and its leaves are free."""
        for smaller in range(2, size + 1):
            if isinstance(answer := self._ask(smaller), Proof):
                return answer
        if found := find_box(self.cls, self.dimension, size):
            return found
        raise Undecided(f"{size} points carry an unrolled tree but no box, which settles nothing")

    def _by_table(self, size: int) -> Witness | Proof:
        table = self.cls.table
        if not 2 <= size <= min(table.width, table.height.bit_length() - 1):  # counting settles it
            return Search(self.cls, self.dimension, self.workers).decide(size)
        answer = self._ask(size)
        return answer if isinstance(answer, Proof) else self._witness(*answer)

    def _witness(self, built: Formula, model: Model) -> Witness:
        columns = sorted({built.origin[name[2]] for name in model if name[0] == "pick"})
        if built.encoding == "pseudo-cube":
            members = sorted(name[1] for name in model if name[0] == "member")
            codes = np.column_stack([self.cls.table.column(x) for x in columns])
            row_of = {tuple(codes[h].tolist()): h for h in members}
            rows = [row_of[word] for word in sorted(witness.pseudo_cube(set(row_of), base=2))]
        else:  # the pattern of all ones comes first, as the graph dimension needs
            realisers = sorted((name[1:] for name in model if name[0] == "realises"), reverse=True)
            rows = list(dict(realisers).values())
        return Witness.of_table(len(columns), self.cls, columns, rows)
