"""Translates calls. Each is replaced by the body of its function."""

import ast
from collections.abc import Hashable
from dataclasses import is_dataclass
from enum import Enum
from inspect import signature
from types import FunctionType, MethodType, SimpleNamespace
from typing import Any

from searchlab.core.authors import is_library
from searchlab.engine.translation.emitter import NOTHING
from searchlab.engine.translation.expressions import Closure
from searchlab.engine.translation.inputs import Thing, attribute, default
from searchlab.engine.translation.library import TWINS
from searchlab.engine.translation.operations import (
    NO,
    Body,
    Bound,
    Generator,
    Namespace,
    Operations,
)
from searchlab.engine.translation.primitives import Primitive
from searchlab.engine.translation.source import (
    Definition,
    definition_of,
    is_generator,
    names_set_in,
)
from searchlab.engine.translation.statements import Frame
from searchlab.engine.translation.values import Float, Opaque, Static, Value, record, whole

_DEEPEST_RECURSION = 3
_HARMLESS = str, repr, format, dict
"""They leave a list as it was."""
_KINDS: dict[object, str] = {t: t.__name__ for t in (int, float, tuple, list, str, dict, set)} | {
    frozenset: "set",
    Enum: "enum",
}


class Translator(Operations):
    _calls: tuple[Definition, ...] = ()

    def call(self, function: Value, /, *arguments: Value, **keywords: Value) -> Value:
        match callee := self.present(function).type:
            case Bound(method, receiver):
                return self.call(method, receiver, *arguments, **keywords)
            case Closure():
                return self._inline(callee, arguments, keywords)
            case Thing(Primitive(write)):
                return write(self, *arguments) or NOTHING
            case Thing(held) if isinstance(held, Hashable) and held in TWINS:
                if _takes(TWINS[held], arguments, keywords):
                    return self._inline(Thing(TWINS[held]), arguments, keywords)
            case Thing(MethodType()):
                method, owner = (self.read(callee, attribute, n) for n in ("__func__", "__self__"))
                return self.call(method, owner, *arguments, **keywords)
            case Thing(FunctionType() as held) if not is_library(held):
                return self._inline(callee, arguments, keywords)
            case Thing(held) if hasattr(held, "cache_info"):
                return self.call(
                    self.read(callee, attribute, "__wrapped__"), *arguments, **keywords
                )
            case Thing(held) if held is SimpleNamespace:
                return Value(Namespace(keywords))
            case Thing(held) if held is isinstance:
                return self._is_instance(*arguments)
        return self._unknown(callee, [*arguments, *keywords.values()])

    def arity(self, function: Value) -> int:
        match callee := function.type:
            case Closure(node) if not (node.args.vararg or node.args.defaults):
                return len(node.args.args)
            case Thing(FunctionType() | MethodType() as held):
                own = signature(held).parameters.values()
                if all(p.kind is p.POSITIONAL_OR_KEYWORD and p.default is p.empty for p in own):
                    return len(own)
        self.refuse(
            callee if isinstance(callee, Opaque) else "this * does not compile: name each argument"
        )

    def _unknown(self, callee: Any, arguments: list[Value]) -> Value:
        """Its result may be an action, which no search needs."""
        held = getattr(callee, "held", callee)
        name = getattr(held, "__name__", type(held).__name__)
        result = self.opaque(f"this call of {name}() does not compile: write it out")
        result = Value(callee) if isinstance(callee, Opaque) else result
        is_harmless = isinstance(callee, Opaque) or any(held is known for known in _HARMLESS)
        is_harmless |= is_dataclass(held) or hasattr(held, "_fields")
        may_change = not is_harmless and any(
            a.type.kind in ("list", "dict", "set") for a in arguments
        )
        if may_change or self.handlers:  # Then what it raises matters.
            self.refuse(result.type)
        return result

    def _is_instance(self, value: Value, classes: Value) -> Value:
        options = classes.parts() if classes.type.kind == "tuple" else [classes]
        kinds = [_KINDS.get(getattr(option.type, "held", None)) for option in options]
        # Among floats there may be what Python still holds as an int.
        is_users = getattr(options[0].type, "number", None) is not None
        if is_users and (None in kinds or isinstance(value.type, Float | Static)):
            self.refuse("this use of isinstance does not compile: decide it in __init__")
        return self.unless_none(
            value, lambda x: whole(self.usable(x).type.kind.removeprefix("default") in kinds), NO
        )

    def _inline(
        self, callee: Thing | Closure, arguments: tuple[Value, ...], keywords: dict[str, Value]
    ) -> Value:
        node = callee.node if isinstance(callee, Closure) else self._definition(callee.held)
        given = self._bound(callee, node.args, arguments, keywords)

        def run(on_yield: Body | None) -> Value:
            with self.at(node):
                if isinstance(callee, Closure):
                    frame = callee.frame.inner(names_set_in(node))
                    frame.node = node
                else:
                    frame = Frame(self, callee, node)
                outer = self._calls
                if frame.function.number is not None:
                    if outer.count(node) == _DEEPEST_RECURSION:
                        self.refuse("a function calls itself: write a loop")
                    self._calls = (*outer, node)
                try:
                    result: Value = frame.run(given, on_yield)
                finally:
                    self._calls = outer
                return result

        return Value(Generator(run, self.loop_depth)) if is_generator(node) else run(None)

    def _definition(self, function: FunctionType) -> Definition:
        if not (node := definition_of(function.__code__)):
            self.refuse(f"the source of {function.__name__} is not at hand: load it from a file")
        return node

    def _bound(
        self,
        callee: Thing | Closure,
        own: ast.arguments,
        arguments: tuple[Value, ...],
        keywords: dict[str, Value],
    ) -> dict[str, Value]:
        names = [parameter.arg for parameter in (*own.posonlyargs, *own.args)]
        given = dict(zip(names, arguments, strict=False))
        defaults: dict[str, int | str] = {
            **dict(zip(names[::-1], range(-1, -len(own.defaults) - 1, -1), strict=False)),
            **{p.arg: p.arg for p, d in zip(own.kwonlyargs, own.kw_defaults, strict=True) if d},
        }
        left = [*names[len(arguments) :], *(parameter.arg for parameter in own.kwonlyargs)]
        has_too_many = (len(arguments) > len(names) and not own.vararg) or keywords.keys() - left
        if has_too_many or set(left) - keywords.keys() - defaults.keys():
            self.refuse("a call with these arguments does not compile: write it out")
        for name in left:
            if name in keywords:
                given[name] = keywords[name]
            elif isinstance(callee, Closure):
                given[name] = callee.defaults[name]
            else:
                given[name] = self.read(callee, default, defaults[name])
        return given | ({own.vararg.arg: record([*arguments[len(names) :]])} if own.vararg else {})


def _takes(function: Any, arguments: tuple[Value, ...], keywords: dict[str, Value]) -> bool:
    try:
        signature(function).bind(*arguments, **keywords)
    except TypeError:
        return False
    return True
