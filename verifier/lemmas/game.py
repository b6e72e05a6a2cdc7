"""An adversary is a subclass of `Game`."""

from verifier.games.game import Game

__all__ = ["Game"]
