"""Machine-code versions of the few functions that cannot be compiled from their source."""

import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import RefType, impl_ret_borrowed, iternext_impl, lower_builtin
from numba.extending import intrinsic, models, overload, register_model
from numba.np.arrayobj import populate_array

from searchlab.core import bits, layout

WORD = ir.IntType(64)


@contextmanager
def rarely_in_python(builder: Any) -> Iterator[None]:
    """Emits code that holds the GIL. Unlike Numba's own way, it costs the usual path nothing."""
    state = ir.IntType(32)
    take, release = (
        cgutils.get_or_insert_function(builder.module, kind, f"PyGILState_{name}")
        for name, kind in (
            ("Ensure", ir.FunctionType(state, [])),
            ("Release", ir.FunctionType(ir.VoidType(), [state])),
        )
    )
    take.attributes.add("cold")
    lock = builder.call(take, [])
    yield
    builder.call(release, [lock])


def array_of_words(context: Any, builder: Any, kind: Any, first: Any, length: Any) -> Any:
    """Emits an array that views memory which it does not own."""
    array = context.make_array(kind)(context, builder)
    populate_array(array, first, [length], [WORD(8)], itemsize=WORD(8), meminfo=None)
    return array._getvalue()


@intrinsic
def count(typing_context: Any, mask: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.int64), emit


@intrinsic
def lowest(typing_context: Any, mask: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return types.int64(types.int64), emit


@intrinsic
def product(typing_context: Any, first: Any, second: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.mul(*args)

    return types.int64(types.int64, types.int64), emit


@intrinsic(prefer_literal=True)
def fail(typing_context: Any, message: Any, *numbers: Any) -> Any:
    if not isinstance(message, types.StringLiteral):
        return None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        given = zip(cgutils.unpack_tuple(builder, args[1]), numbers, strict=True)
        words = [context.cast(builder, value, kind, types.int64) for value, kind in given]
        python = context.get_python_api(builder)
        with rarely_in_python(builder):
            text = message.literal_value.replace("%d", "%lld")
            python.err_format("PyExc_ValueError", text, *words)
        with builder.if_then(cgutils.true_bit):
            context.call_conv.return_exc(builder)
        return context.get_dummy_value()

    return types.none(message, types.StarArgTuple.from_types(numbers)), emit


@intrinsic(prefer_literal=True)
def unpacked(typing_context: Any, words: Any, width: Any, length: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        step = width.literal_value
        numbers = [
            builder.and_(builder.lshr(word, WORD(shift)), WORD(bits.bit(step) - 1))
            for word in cgutils.unpack_tuple(builder, args[0])
            for shift in range(0, 65 - step, step)
        ]
        return cgutils.pack_array(builder, numbers[: length.literal_value])

    if isinstance(width, types.IntegerLiteral) and isinstance(length, types.IntegerLiteral):
        return types.UniTuple(types.int64, length.literal_value)(words, width, length), emit


@intrinsic
def can_prefetch(typing_context: Any) -> Any:
    return types.boolean(), lambda context, builder, signature, args: cgutils.true_bit


@intrinsic
def prefetch(typing_context: Any, buffer: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        place, flag = builder.gep(args[0], [args[1]]), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [place.type, flag, flag, flag])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [place, flag(0), flag(3), flag(1)])  # Read; keep; data.
        return context.get_dummy_value()

    return types.none(buffer, types.int64), emit


@intrinsic
def as_array(typing_context: Any, buffer: Any, start: Any, end: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first, length = builder.gep(args[0], [args[1]]), builder.sub(args[2], args[1])
        return array_of_words(context, builder, signature.return_type, first, length)

    return types.Array(buffer.dtype, 1, "C")(buffer, types.int64, types.int64), emit


@intrinsic
def sortable(typing_context: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        word = builder.bitcast(builder.fadd(args[0], args[0].type(0)), WORD)  # No -0.0 is left.
        # Flipping the sign, and all of a negative float, puts its bits in its order.
        flips = builder.or_(builder.ashr(word, WORD(63)), WORD(1 << 63))
        return builder.bitcast(builder.xor(word, flips), args[0].type)

    return types.float64(types.float64), emit


@intrinsic
def precedes(typing_context: Any, first: Any, second: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        wide = ir.IntType(64 * len(first))

        def as_integer(numbers: Any) -> Any:
            total = wide(0)
            for number in cgutils.unpack_tuple(builder, numbers):
                word = builder.bitcast(number, WORD)
                total = builder.or_(builder.shl(total, wide(64)), builder.zext(word, wide))
            return total

        return builder.icmp_unsigned("<", *map(as_integer, args))

    return types.boolean(first, first), emit


class MembersType(types.IterableType):  # type: ignore[misc]
    """A bit mask that acts as the tuple of its members."""

    @property
    def iterator_type(self) -> Any:
        return MEMBERS_ITERATOR


class MembersIteratorType(types.SimpleIteratorType):  # type: ignore[misc]
    """Points to the members not yet visited."""


MEMBERS = MembersType("candidates")
MEMBERS_ITERATOR = MembersIteratorType("iterator over candidates", types.int64)
register_model(MembersType)(lambda manager, kind: models.PrimitiveModel(manager, kind, WORD))
# Ephemeral, so that a generator keeps the members when it yields, and not a pointer to its stack.
register_model(MembersIteratorType)(
    lambda manager, kind: models.StructModel(
        manager, kind, [("left", types.EphemeralPointer(types.int64))]
    )
)


def unchanged(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Emits nothing: for conversions that change only the type."""
    return args[0]


@intrinsic
def members(typing_context: Any, mask: Any) -> Any:
    return MEMBERS(types.int64), unchanged


@intrinsic
def _mask_of(typing_context: Any, numbers: Any) -> Any:
    return types.int64(MEMBERS), unchanged


@intrinsic
def frozen(typing_context: Any, items: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return impl_ret_borrowed(context, builder, items, args[0])

    return items(items), emit


@lower_builtin("getiter", MembersType)
def _start(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return cgutils.make_anonymous_struct(builder, [cgutils.alloca_once_value(builder, args[0])])


@lower_builtin("iternext", MembersIteratorType)
@iternext_impl(RefType.UNTRACKED)
def _advance(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    left = builder.load(place := builder.extract_value(args[0], 0))
    result.set_valid(builder.icmp_signed("!=", left, WORD(0)))
    result.yield_(builder.cttz(left, cgutils.false_bit))
    builder.store(builder.and_(left, builder.sub(left, WORD(1))), place)


@overload(len)
def _length(numbers):  # type: ignore[no-untyped-def]
    if numbers == MEMBERS:
        return lambda numbers: count(_mask_of(numbers))


@overload(bool)
def _has_any(numbers):  # type: ignore[no-untyped-def]
    if numbers == MEMBERS:
        return lambda numbers: _mask_of(numbers) != 0


@overload(operator.contains)
def _contains(numbers, number):  # type: ignore[no-untyped-def]
    if numbers == MEMBERS and isinstance(number, types.Integer):
        return lambda numbers, number: 0 <= number < 63 and _mask_of(numbers) >> number & 1 == 1


@overload(operator.getitem)
def _item(numbers, index):  # type: ignore[no-untyped-def]
    def item(numbers, index):  # type: ignore[no-untyped-def]
        position = index + len(numbers) if index < 0 else index
        for number in numbers:
            if position == 0:
                return number
            position -= 1
        raise IndexError("tuple index out of range")

    if numbers == MEMBERS and isinstance(index, types.Integer):
        return item


REPLACEMENTS: dict[Callable[..., Any], Any] = {
    bits.count: count,
    bits.lowest: lowest,
    bits.members: members,
    bits.product: product,
    bits.unpacked: unpacked,
    layout.as_array: as_array,
    layout.can_prefetch: can_prefetch,
    layout.fail: fail,
    layout.frozen: frozen,
    layout.part_of: as_array,
    layout.precedes: precedes,
    layout.prefetch: prefetch,
    layout.sortable: sortable,
}
