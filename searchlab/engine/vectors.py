"""Vectors of 32-bit lanes for compiled code. LLVM maps them to whatever SIMD the processor has.

`& | ^ + - << >>` work lane by lane, and an integer operand stands for that value in every lane.
A vector is held as pieces of eight lanes, since LLVM takes odd widths apart lane by lane in loops.
The functions here exist only in compiled code.
"""

import operator
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any, TypeAlias

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, overload, register_model

from searchlab.engine.intrinsics import WORD

Vector: TypeAlias = Any

_WIDTH = 8
_LANE = ir.IntType(32)
_PIECE = ir.VectorType(_LANE, _WIDTH)
_INSTRUCTIONS = {
    "and_": (operator.and_, operator.iand),
    "or_": (operator.or_, operator.ior),
    "xor": (operator.xor, operator.ixor),
    "add": (operator.add, operator.iadd),
    "sub": (operator.sub, operator.isub),
    "shl": (operator.lshift,),
    "lshr": (operator.rshift,),
}


class VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, lanes: int) -> None:
        self.pieces = lanes // _WIDTH
        super().__init__(f"vector{lanes}")


register_model(VectorType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, ir.ArrayType(_PIECE, kind.pieces))
)


def shuffler(pattern: Sequence[int]) -> Any:
    """Makes the function whose result has, in lane i, its argument's lane `pattern[i]`.

    Each piece of the result must come from one piece of the argument.
    """

    @intrinsic
    def shuffle(typing_context: Any, vector: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            pieces = []
            for lanes in _in_pieces(pattern):
                (source,) = {lane // _WIDTH for lane in lanes}
                piece = builder.extract_value(args[0], source)
                order = _PIECE([lane % _WIDTH for lane in lanes])
                pieces.append(builder.shuffle_vector(piece, piece, order))
            return _joined(builder, pieces)

        return VectorType(len(pattern))(vector), emit

    return shuffle


def constant(values: Sequence[int]) -> Any:
    """Makes the function that returns this vector."""

    @intrinsic
    def vector(typing_context: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return _joined(builder, map(_PIECE, _in_pieces(values)))

        return VectorType(len(values))(), emit

    return vector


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
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        whole, union = ir.IntType(32 * _WIDTH), reduce(builder.or_, _pieces(builder, args[0]))
        return builder.icmp_unsigned("==", builder.bitcast(union, whole), whole(0))

    return types.boolean(vector), emit


@intrinsic
def zero_lanes(typing_context: Any, vector: Any) -> Any:
    """All ones in the lanes that are zero, and zero in the others."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        zeros = (builder.icmp_unsigned("==", p, _PIECE(None)) for p in _pieces(builder, args[0]))
        return _joined(builder, (builder.sext(flags, _PIECE) for flags in zeros))

    return vector(vector), emit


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
    return cgutils.unpack_tuple(builder, vector)


def _joined(builder: Any, pieces: Iterable[Any]) -> Any:
    return cgutils.pack_array(builder, list(pieces))


def _places(builder: Any, buffer: Any, lane: Any, kind: VectorType) -> list[Any]:
    start = builder.gep(builder.bitcast(buffer, _LANE.as_pointer()), [lane])
    first = builder.bitcast(start, _PIECE.as_pointer())
    return [builder.gep(first, [WORD(index)]) for index in range(kind.pieces)]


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
                [_broadcast(builder, value, _PIECE)] * kind.pieces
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
