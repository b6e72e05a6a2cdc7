"""The ways in which a run ends without a verdict of `verified`."""


class InputError(ValueError):
    """Bad usage or input. The message names the cause."""


class TooLarge(InputError):
    """A stated limit of size is passed."""


class Rejected(ValueError):
    """A certificate does not prove what it states."""


def require(condition: object, reason: str) -> None:
    """Reject the certificate unless `condition` holds."""
    if not condition:
        raise Rejected(reason)
