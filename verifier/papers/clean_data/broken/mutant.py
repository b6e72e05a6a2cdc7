"""What a mutant is, and those that any adversary has."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import Any

from verifier.games.game import Game, Move, Sample, World, move


class Mutant:
    """`hooks` replace the defaults of the genuine lemma's function."""

    def __init__(self, fault: str, breaks: str, **hooks: Any) -> None:
        self.fault, self.breaks, self.hooks = fault, breaks, hooks

    def within(self, game: type[Game]) -> "Mutant":
        """The same fault, where the hooks are attributes of a game."""
        return Mutant(self.fault, self.breaks, game=type(game.__name__, (game,), self.hooks))


def _mislabel(game: Game, sample: Sample, seen: Sample) -> None:
    if added := seen - sample:
        x, y = min(added, key=repr)
        seen += Counter({(x, y): -1, (x, int(y == 0)): 1})


def _drop(game: Game, sample: Sample, seen: Sample) -> None:
    del seen[min(sample, key=repr)]


def _overspend(game: Game, sample: Sample, seen: Sample) -> None:
    seen[min(sample, key=repr)] += game.n + (game.budget or 0) + 1 - seen.total()


def _tampering(honest: type[Game], tamper: Callable[[Game, Sample, Sample], None]) -> Any:
    def moves(game: Game, world: World, sample: Sample) -> Sequence[Move]:
        tampered = []
        for made in honest.moves(game, world, sample):
            seen = Counter(dict(made.transcript))
            tamper(game, sample, seen)
            tampered.append(move(seen, made.twins))
        return tampered

    return moves


def cheats(game: type[Game], budgeted: bool = True) -> list[Mutant]:
    mutants = [
        Mutant("idle", "the adversary adds nothing", moves=Game.moves),
        Mutant("mislabel", "one insertion is mislabelled", moves=_tampering(game, _mislabel)),
        Mutant("drop", "the adversary deletes a clean example", moves=_tampering(game, _drop)),
    ]
    if budgeted:
        breaks = "the adversary adds one example more than its budget"
        mutants.append(Mutant("overspend", breaks, moves=_tampering(game, _overspend)))
    return [mutant.within(game) for mutant in mutants]


def _seen_halfset(game: Any, tags: Collection[int]) -> int:
    return [set(halfset).isdisjoint(tags) for halfset in game.cls.halfsets].index(False)


SEEN_HALFSET = Mutant("seen-halfset", "the halfset holds an observed tag", halfset=_seen_halfset)
