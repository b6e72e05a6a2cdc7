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


def explain(error: Exception) -> str:
    """One line that names the cause."""
    match error:
        case InputError() | ChildProcessError():
            return str(error)
        case OSError(filename=name, strerror=cause) if cause:
            return f"{name}: {cause}" if name else cause
        case MemoryError():
            return "the instance is too large for this machine's memory"
    return f"internal fault, so there is no verdict ({type(error).__name__}: {error})"
