"""Machine instructions for kernels. Each has a plain definition, which runs uncompiled."""

from typing import Any


def popcount(word: Any) -> int:
    return int(word).bit_count()


def teach(numba: Any) -> None:
    """Have Numba compile each of them to its instruction."""

    def ctpop(_: Any, word: Any) -> Any:
        return numba.int64(word), lambda _, builder, __, arguments: builder.ctpop(arguments[0])

    instruction = numba.extending.intrinsic(ctpop)
    numba.extending.overload(popcount)(lambda word: lambda word: instruction(word))
