"""Python's operators on numbers. A result that a machine word would get wrong is a fault."""

import operator
from typing import Any

from searchlab.engine.translation.emitter import Emitter
from searchlab.engine.translation.values import (
    DOUBLE,
    FLOAT,
    INT,
    WORD,
    Float,
    Value,
    Whole,
    join,
    whole,
)

COMPARISONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
TOO_LARGE = "a number passes 64 bits: keep it smaller"


def compared(e: Emitter, name: str, first: Value, second: Value) -> Value:
    if first.constant() is not None and second.constant() is not None:
        return whole(getattr(operator, name)(first.constant(), second.constant()))
    common, builder = join(first.type, second.type), e.builder
    a, b = (e.convert(number, common).words[0] for number in (first, second))
    on_floats = builder.fcmp_unordered if name == "ne" else builder.fcmp_ordered
    compare = on_floats if isinstance(common, Float) else builder.icmp_signed
    return e.from_bit(compare(COMPARISONS[name], a, b))


def calculated(e: Emitter, name: str, first: Value, second: Value) -> Value | None:
    """None if the library has the operator."""
    known = first.constant(), second.constant()
    if name in ("add", "sub", "mul") and all(n is not None and abs(n) < 1 << 31 for n in known):
        return whole(getattr(operator, name)(*known))
    common = FLOAT if name == "truediv" else join(first.type, second.type)
    if {first.type, second.type} == {INT, Whole((0, 1))} and common != FLOAT:
        common = INT  # As NumPy adds a Boolean to a number.
    a, b = (e.convert(number, common).words[0] for number in (first, second))
    word = (_on_floats if isinstance(common, Float) else _on_wholes)(e, name, a, b)
    if word is not None and isinstance(common, Whole) and common.limits:
        low, high = common.limits
        is_within = e.builder.icmp_unsigned("<=", e.builder.sub(word, WORD(low)), WORD(high - low))
        e.check(
            is_within,
            "an array's item leaves its type's range: put int() round it, or `not` for `~`",
        )
    return None if word is None else Value(common, (word,))


def _on_floats(e: Emitter, name: str, a: Any, b: Any) -> Any:
    if name == "truediv":
        e.check(e.builder.fcmp_unordered("!=", b, DOUBLE(0)), ZeroDivisionError)
        return e.builder.fdiv(a, b)
    return getattr(e.builder, f"f{name}")(a, b) if name in ("add", "sub", "mul") else None


def _on_wholes(e: Emitter, name: str, a: Any, b: Any) -> Any:
    builder = e.builder
    if name in ("add", "sub", "mul"):
        outcome = getattr(builder, f"s{name}_with_overflow")(a, b)
        e.check(builder.not_(builder.extract_value(outcome, 1)), TOO_LARGE)
        return builder.extract_value(outcome, 0)
    if name in ("floordiv", "mod"):
        e.check(builder.icmp_signed("!=", b, WORD(0)), ZeroDivisionError)
        e.check(builder.icmp_signed("!=", a, WORD(-(1 << 63))), TOO_LARGE)
        quotient, rest = builder.sdiv(a, b), builder.srem(a, b)
        # The machine rounds toward zero, and Python down.
        is_above = builder.and_(
            builder.icmp_signed("!=", rest, WORD(0)),
            builder.icmp_signed("<", builder.xor(rest, b), WORD(0)),
        )
        if name == "mod":
            return builder.select(is_above, builder.add(rest, b), rest)
        return builder.sub(quotient, builder.zext(is_above, WORD))
    if name in ("lshift", "rshift"):
        e.check(builder.icmp_unsigned("<", b, WORD(64)), "a shift is not from 0 to 63 bits")
        if name == "rshift":
            return builder.ashr(a, b)
        shifted = builder.shl(a, b)
        e.check(builder.icmp_signed("==", builder.ashr(shifted, b), a), TOO_LARGE)
        return shifted
    bitwise = {"and": builder.and_, "or": builder.or_, "xor": builder.xor}
    return bitwise[name](a, b) if name in bitwise else None
