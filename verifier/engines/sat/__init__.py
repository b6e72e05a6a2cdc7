"""The SAT engine. Its proofs follow the checker's rule `lrat`."""

from typing import cast

import numpy as np

from verifier.classes.base import ConceptClass
from verifier.core.certificate import Lower, Upper
from verifier.core.dimensions.base import Dimension
from verifier.core.goal import Goal
from verifier.core.rules.sat import Lrat, encoding_at, encoding_of
from verifier.engines.base import Engine, members_at
from verifier.engines.sat.solving import Model, solve
from verifier.engines.search import Search, witness
from verifier_encodings.cnf import CNF
from verifier_encodings.listed import Picking


class Sat(Engine):
    method = "sat"

    @classmethod
    def accepts(cls, concepts: ConceptClass, dimension: Dimension) -> bool:
        return encoding_of(concepts, dimension) is not None

    def decide(self, size: int) -> Lower | Upper:
        table = self.cls.table
        if not 2 <= size <= min(table.width, table.height.bit_length() - 1):  # counting settles it
            return Search(self.cls, self.dimension, self.workers).decide(size)
        answer = self.ask(size)
        return answer if isinstance(answer, Upper) else self._witness(*answer)

    def ask(self, size: int) -> Upper | tuple[CNF, Model]:
        encoding = encoding_at(Goal(self.cls, self.dimension, size, self.workers))
        formula = encoding.formula(size)
        answer = solve(formula)
        if isinstance(answer, str):
            return Upper(size - 1, Lrat(encoding.name, answer))
        return formula, answer

    def _witness(self, formula: CNF, model: Model) -> Lower:
        origins = cast(Picking, formula).origins
        columns = sorted({origins[name[2]] for name in model if name[0] == "pick"})
        if members := sorted(name[1] for name in model if name[0] == "member"):
            codes = np.column_stack([self.cls.table.defined.column(x) for x in columns])
            row_of = {tuple(codes[h].tolist()): h for h in members}
            rows = [row_of[word] for word in sorted(witness.pseudo_cube(set(row_of), base=2))]
        else:  # the pattern of all ones comes first, as the graph dimension needs
            realisers = sorted((name[1:] for name in model if name[0] == "realises"), reverse=True)
            rows = list(dict(realisers).values())
        return Lower(len(columns), members_at(self.cls, columns, rows))
