"""Machine instructions for kernels. Each has a plain definition, which runs uncompiled."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

LANES = 8
SLOW_AT_EXTRACTING = ("bdver4", "znver1", "znver2")  # processors that do it in microcode

Lanes = NDArray[Any]  # `LANES` 64-bit integers, on which `&`, `+` and `-` work lane by lane


def popcount(word: Any) -> int:
    return int(word).bit_count()


def extract(word: np.uint64, mask: np.uint64) -> np.uint64:
    """The bits of `word` at the ones of `mask`, side by side at the low end."""
    digits = zip(f"{word:064b}", f"{mask:064b}", strict=True)
    return np.uint64(int("0" + "".join([digit for digit, kept in digits if kept == "1"]), 2))


def forward(array: NDArray[Any]) -> NDArray[Any]:
    """The same array, to be used an element at a time and with no negative index: it is quicker."""
    return array


def lanes(array: NDArray[Any], plane: int, row: int, block: int) -> Lanes:
    """One block of a row of 64-bit integers, in a C-ordered array."""
    return array[plane, row, LANES * block : LANES * (block + 1)]


def popcounts(words: Lanes) -> Lanes:
    return np.bitwise_count(words).astype(np.int64)


def all_at_least(least: int, *counts: Lanes) -> int:
    """A bit for each lane: whether all of the counts are `least` or more there."""
    return int(np.packbits(np.minimum.reduce(counts) >= least, bitorder="little")[0])


def teach(numba: Any) -> None:
    """Have Numba compile each of them to LLVM's instructions, for whatever processor this is."""
    _teach_arithmetic(numba)
    _teach_forward(numba)


def _teach_arithmetic(numba: Any) -> None:
    from llvmlite import ir
    from numba.core import cgutils
    from numba.core.typing.templates import AbstractTemplate, infer_global

    class Vector(numba.types.Type):  # type: ignore[misc]
        pass

    word, integer, vector = ir.IntType(64), numba.types.Integer, Vector("lanes")
    words, primitive = ir.VectorType(word, LANES), numba.extending.models.PrimitiveModel
    numba.extending.register_model(Vector)(lambda models, kind: primitive(models, kind, words))

    def define(function: Any, result: Any, kinds: list[Any], emit: Callable[..., Any]) -> None:
        """`emit(builder, *values)` gets each integer as a word, and an array as its addresses."""

        def generic(_: Any, given: Any, __: Any) -> Any:
            fits = len(given) == len(kinds) and all(map(isinstance, given, kinds))
            return result(*given) if fits else None

        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            def operand(kind: Any, value: Any) -> Any:
                if isinstance(kind, numba.types.Array):
                    array = context.make_array(kind)(context, builder, value)
                    return lambda *at: cgutils.get_item_pointer(context, builder, kind, array, at)
                return value if kind == vector else context.cast(builder, value, kind, numba.int64)

            return emit(builder, *map(operand, signature.args, values))

        infer_global(function)(type("Typing", (AbstractTemplate,), {"generic": generic}))
        numba.extending.lower_builtin(function, *kinds)(lower)

    def call(builder: Any, name: str, *values: Any) -> Any:
        kind = ir.FunctionType(values[0].type, [value.type for value in values])
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)

    def spread(builder: Any, value: Any) -> Any:
        if value.type == words:
            return value
        first = builder.insert_element(words(None), value, word(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

    def by_lane(name: str) -> Callable[..., Any]:
        return lambda builder, a, b: getattr(builder, name)(spread(builder, a), spread(builder, b))

    def load(builder: Any, address: Any, plane: Any, row: Any, block: Any) -> Any:
        first = address(plane, row, builder.mul(block, word(LANES)))
        return builder.load(builder.bitcast(first, words.as_pointer()), align=8)

    def compare(builder: Any, least: Any, *counts: Any) -> Any:
        signs = words(None)
        for count in counts:
            signs = builder.or_(signs, builder.sub(count, spread(builder, least)))
        enough = builder.icmp_signed(">=", signs, words(None))
        return builder.zext(builder.bitcast(enough, ir.IntType(LANES)), word)

    def gather(builder: Any, value: Any, mask: Any) -> Any:
        target = numba.core.registry.cpu_target.target_context
        _, processor, features = target.codegen().magic_tuple()
        if "+bmi2" in features and processor not in SLOW_AT_EXTRACTING:
            return call(builder, "llvm.x86.bmi.pext.64", value, mask)
        # Round i moves a bit down by 2^i, if that is a binary digit of the number of gaps below it.
        value, gaps = builder.and_(value, mask), builder.shl(builder.not_(mask), word(1))
        for i in range(6):
            odd = gaps
            for j in range(6):
                odd = builder.xor(odd, builder.shl(odd, word(1 << j)))
            moving, gaps = builder.and_(odd, mask), builder.and_(gaps, builder.not_(odd))
            moved = builder.and_(value, moving)
            mask = builder.or_(builder.xor(mask, moving), builder.lshr(moving, word(1 << i)))
            value = builder.or_(builder.xor(value, moved), builder.lshr(moved, word(1 << i)))
        return value

    define(popcount, numba.int64, [integer], ir.IRBuilder.ctpop)
    define(popcounts, vector, [Vector], lambda b, v: call(b, f"llvm.ctpop.v{LANES}i64", v))
    define(extract, numba.uint64, [integer, integer], gather)
    define(lanes, vector, [numba.types.Array, integer, integer, integer], load)
    for count in range(1, 5):
        define(all_at_least, numba.int64, [integer] + [Vector] * count, compare)
    for sign, name in {"and_": "and_", "add": "add", "iadd": "add", "sub": "sub"}.items():
        for kinds in ([Vector, Vector], [Vector, integer], [integer, Vector]):
            define(getattr(operator, sign), vector, kinds, by_lane(name))


def _teach_forward(numba: Any) -> None:
    from numba.core import cgutils, imputils

    types, extending = numba.types, numba.extending

    class Forward(types.Array):  # type: ignore[misc, name-defined]
        pass

    def retyped(plain: Any) -> Any:
        return Forward(plain.dtype, plain.ndim, plain.layout, name=f"forward {plain}")

    def address(context: Any, builder: Any, kinds: Any, values: Any) -> Any:
        indices = [(kinds[1], values[1])]
        if isinstance(kinds[1], types.BaseTuple):
            indices = list(zip(kinds[1], cgutils.unpack_tuple(builder, values[1]), strict=True))
        at = [context.cast(builder, index, kind, types.intp) for kind, index in indices]
        array = context.make_array(kinds[0])(context, builder, values[0])
        return cgutils.get_item_pointer(context, builder, kinds[0], array, at)

    def same(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return imputils.impl_ret_borrowed(context, builder, signature.return_type, values[0])

    def read(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        place = address(context, builder, signature.args, values)
        return context.unpack_value(builder, signature.args[0].dtype, place)

    def write(context: Any, builder: Any, signature: Any, values: Any) -> None:
        array, _, given = signature.args
        value = context.cast(builder, values[2], given, array.dtype)
        place = address(context, builder, signature.args, values)
        context.pack_value(builder, array.dtype, value, place)

    extending.register_model(Forward)(extending.models.ArrayModel)
    extending.type_callable(forward)(lambda _: retyped)
    extending.lower_builtin(forward, types.Array)(same)
    for index in (types.Integer, types.BaseTuple):
        extending.lower_builtin(operator.getitem, Forward, index)(read)
        extending.lower_builtin(operator.setitem, Forward, index, types.Any)(write)
