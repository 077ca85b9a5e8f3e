"""Vectors of 32-bit lanes for compiled code. LLVM maps them to whatever SIMD the processor has.

`& | ^ ~ + - * << >>` work lane by lane, and an integer operand stands for that value in every lane.
A vector is held as pieces of up to 16 lanes, since LLVM takes odd widths apart lane by lane in
loops. A whole piece is one AVX-512 register, or two of AVX2.
The functions here exist only in compiled code.
"""

import operator
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, overload, register_model

from searchlab.engine.intrinsics import WORD

Vector: TypeAlias = Any

_WIDTH = 16
_LANE = ir.IntType(32)
_INSTRUCTIONS = {
    "and_": (operator.and_, operator.iand),
    "or_": (operator.or_, operator.ior),
    "xor": (operator.xor, operator.ixor),
    "add": (operator.add, operator.iadd),
    "sub": (operator.sub, operator.isub),
    "mul": (operator.mul,),
    "shl": (operator.lshift,),
    "lshr": (operator.rshift,),
}


class VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, lanes: int) -> None:
        self.pieces = [ir.VectorType(_LANE, len(piece)) for piece in _in_pieces(range(lanes))]
        super().__init__(f"vector{lanes}")


register_model(VectorType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, ir.LiteralStructType(kind.pieces))
)


def shuffler(pattern: Sequence[int]) -> Any:
    """Makes the function whose result has, in lane i, its argument's lane `pattern[i]`.

    Lanes past the argument's end read as zero.
    """

    @intrinsic
    def shuffle(typing_context: Any, vector: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            pieces = _pieces(builder, args[0])
            return _joined(builder, (_picked(builder, pieces, at) for at in _in_pieces(pattern)))

        return VectorType(len(pattern))(vector), emit

    return shuffle


def constant(values: Sequence[int]) -> Any:
    """Makes the function that returns this vector."""

    @intrinsic
    def vector(typing_context: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return _joined(builder, map(_literal, _in_pieces(values)))

        return VectorType(len(values))(), emit

    return vector


def table(values: Sequence[int]) -> Any:
    """Makes the function that returns a read-only buffer of these lanes."""
    content = ir.ArrayType(_LANE, len(values))(list(values))

    @intrinsic
    def buffer(typing_context: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            place = context.insert_unique_const(builder.module, "table", content)
            return builder.bitcast(place, _LANE.as_pointer())

        return types.CPointer(types.int32)(), emit

    return buffer


def loader(lanes: int) -> Any:
    """Makes `load(buffer, lane)`, which reads a vector that starts at that lane of a buffer."""

    @intrinsic
    def load(typing_context: Any, buffer: Any, lane: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            places = _places(builder, args[0], args[1], signature.return_type)
            return _joined(builder, (builder.load(place, align=4) for place in places))

        return VectorType(lanes)(buffer, types.int64), emit

    return load


@intrinsic
def store(typing_context: Any, buffer: Any, lane: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        for index, place in enumerate(_places(builder, args[0], args[1], vector)):
            builder.store(builder.extract_value(args[2], index), place, align=4)
        return context.get_dummy_value()

    return types.none(buffer, types.int64, vector), emit


@intrinsic
def is_zero(typing_context: Any, vector: Any) -> Any:
    """For a vector of one piece."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        (piece,) = _pieces(builder, args[0])
        whole = ir.IntType(32 * piece.type.count)
        return builder.icmp_unsigned("==", builder.bitcast(piece, whole), whole(0))

    return types.boolean(vector), emit


@intrinsic
def top_bits(typing_context: Any, vector: Any) -> Any:
    """A mask whose bit i is the top bit of lane i, for a vector of one piece."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        (piece,) = _pieces(builder, args[0])
        flags = builder.icmp_signed("<", piece, piece.type(None))
        return builder.zext(builder.bitcast(flags, ir.IntType(piece.type.count)), WORD)

    return types.int64(vector), emit


@intrinsic
def two_lanes(typing_context: Any, buffer: Any, lane: Any) -> Any:
    """That lane of a buffer and the next, as the low and high halves of one integer."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        place = builder.gep(args[0], [args[1]])
        low, high = (
            builder.zext(builder.load(builder.gep(place, [WORD(i)])), WORD) for i in (0, 1)
        )
        return builder.or_(low, builder.shl(high, WORD(32)))

    return types.int64(buffer, types.int64), emit


@intrinsic
def matching_bytes(typing_context: Any, buffer: Any, start: Any, byte: Any) -> Any:
    """A mask with bit i set where `buffer[start + i] == byte`, for 32 bytes."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind = ir.VectorType(ir.IntType(8), 32)
        place = builder.bitcast(builder.gep(args[0], [args[1]]), kind.as_pointer())
        wanted = _broadcast(builder, args[2], kind)
        equal = builder.icmp_unsigned("==", builder.load(place, align=1), wanted)
        return builder.zext(builder.bitcast(equal, _LANE), WORD)

    return types.int64(buffer, types.int64, types.int64), emit


def _in_pieces(lanes: Sequence[int]) -> list[list[int]]:
    return [list(lanes[start : start + _WIDTH]) for start in range(0, len(lanes), _WIDTH)]


def _pieces(builder: Any, vector: Any) -> Any:
    return cgutils.unpack_tuple(builder, vector, len(vector.type))


def _joined(builder: Any, pieces: Iterable[Any]) -> Any:
    return cgutils.make_anonymous_struct(builder, list(pieces))


def _literal(values: Sequence[int]) -> Any:
    return ir.VectorType(_LANE, len(values))(list(values))


def _picked(builder: Any, pieces: Sequence[Any], lanes: Sequence[int]) -> Any:
    """One piece, of these lanes. An instruction takes only two sources, so each is blended in."""
    result = _literal([0] * len(lanes))
    for index, piece in enumerate(pieces):
        own = range(_WIDTH * index, _WIDTH * index + piece.type.count)
        if any(lane in own for lane in lanes):
            order = [own.index(lane) if lane in own else 0 for lane in lanes]
            blend = [at + len(lanes) * (lane in own) for at, lane in enumerate(lanes)]
            moved = builder.shuffle_vector(piece, piece, _literal(order))
            result = builder.shuffle_vector(result, moved, _literal(blend))
    return result


def _places(builder: Any, buffer: Any, lane: Any, kind: VectorType) -> list[Any]:
    start = builder.gep(builder.bitcast(buffer, _LANE.as_pointer()), [lane])
    return [
        builder.bitcast(builder.gep(start, [WORD(_WIDTH * index)]), piece.as_pointer())
        for index, piece in enumerate(kind.pieces)
    ]


def _broadcast(builder: Any, number: Any, kind: Any) -> Any:
    first = builder.insert_element(kind(None), builder.trunc(number, kind.element), _LANE(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_LANE, kind.count)(None))


def _define(instruction: str, operators: Sequence[Any]) -> None:
    @intrinsic
    def lane_by_lane(typing_context: Any, left: Any, right: Any) -> Any:
        kind = left if isinstance(left, VectorType) else right
        kinds = [side if isinstance(side, VectorType) else types.int64 for side in (left, right)]

        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            sides = [
                [_broadcast(builder, value, piece) for piece in kind.pieces]
                if side == types.int64
                else _pieces(builder, value)
                for side, value in zip(kinds, args, strict=True)
            ]
            operate = getattr(builder, instruction)
            return _joined(builder, (operate(*pair) for pair in zip(*sides, strict=True)))

        return kind(*kinds), emit

    def implement(left, right):  # type: ignore[no-untyped-def]
        if isinstance(left, VectorType) or isinstance(right, VectorType):
            return lambda left, right: lane_by_lane(left, right)

    for function in operators:
        overload(function, jit_options={"forceinline": True})(implement)


for _instruction, _operators in _INSTRUCTIONS.items():
    _define(_instruction, _operators)


@overload(operator.invert, jit_options={"forceinline": True})
def _invert(vector):  # type: ignore[no-untyped-def]
    if isinstance(vector, VectorType):
        return lambda vector: vector ^ -1
