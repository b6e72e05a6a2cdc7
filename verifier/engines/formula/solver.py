"""Every call of z3."""

from fractions import Fraction
from pathlib import Path

import z3

# The core that logs its arithmetic, with no step that rewrites the inequalities or goes unlogged.
LOGGING = {
    "sat.smt": True,
    "solver.proof.check": False,
    "smt.elim_unconstrained": False,
    "smt.solve_eqs": False,
    "smt.propagate_values": False,
    "smt.bound_simplifier": False,
    "smt.arith.propagate_eqs": False,
}
PATIENCE, STEPS_PER_MILLISECOND = 4_000, 1_500  # several times slower than is usual


class GaveUp(Exception):
    """Neither a rational solution nor a proof that there is none was found."""


def check(
    script: str, linear: bool, effort: int, log: Path | None = None, alone: bool = False
) -> dict[str, Fraction] | None:
    """The numbers of a model, rounded where they are irrational, or None if there is no model.

    `effort` is in z3's own steps, so the answer is the same on any machine; 0 is no limit.
    A `log` takes settings that hold for the whole process, so it needs one of its own. A caller
    that is `alone` in its process shares z3's state between calls, which is quicker.
    """
    if log:
        for name, value in (LOGGING | {"solver.proof.log": str(log)}).items():
            z3.set_param(name, value)
    solver = (z3.SimpleSolver if linear and not log else z3.Solver)(
        ctx=None if alone else z3.Context()
    )
    solver.set(rlimit=effort, ctrl_c=False)
    if effort:  # with integers, some steps go uncounted
        solver.set(timeout=PATIENCE + effort // STEPS_PER_MILLISECOND)
    if log:
        solver.push()  # or it would choose a tactic, with another core
    solver.from_string(script)
    answer = solver.check()
    if answer == z3.unknown:
        raise GaveUp
    if answer == z3.unsat:
        return None
    model = solver.model()
    return {each.name(): _rational(model[each]) for each in model if each.name().startswith("v")}


def _rational(value: z3.ExprRef) -> Fraction:
    if z3.is_algebraic_value(value):
        return Fraction(value.approx(12).as_string()).limit_denominator(10**6)
    return Fraction(value.as_string())
