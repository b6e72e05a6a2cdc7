"""Small pieces of the sentences that results are stated in."""

from collections.abc import Sequence


def bounds_in_words(lower: int, upper: int | None) -> str:
    if upper is None:
        return f"at least {lower}"
    if lower == upper:
        return f"exactly {lower}"
    return f"at least {lower} and at most {upper}" if lower else f"at most {upper}"


def braces(members: Sequence[object]) -> str:
    return "{" + ",".join(map(str, members)) + "}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def printable(text: str) -> str:
    """Names come from users' files; a control character in one must not drive the terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)
