"""Translates expressions, within one call of a function."""

import ast
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from searchlab.core.authors import is_built_in
from searchlab.engine.sources import names_used
from searchlab.engine.translation.emitter import NOTHING
from searchlab.engine.translation.inputs import MISSING, Thing, above, variable
from searchlab.engine.translation.operations import NO, YES, Body, Generator, Operations, fixed
from searchlab.engine.translation.source import Definition, names_set_in
from searchlab.engine.translation.values import (
    UNSET,
    Maybe,
    Span,
    Static,
    Value,
    record,
    whole,
    zeros,
)

OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "truediv",
    ast.Mod: "mod",
    ast.FloorDiv: "floordiv",
    ast.Pow: "pow",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.MatMult: "matmul",
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
}
_COLLECTORS = {ast.List: list, ast.ListComp: list, ast.Set: set, ast.SetComp: set}


@dataclass(frozen=True, eq=False)
class Closure(Static):
    """A function that is defined within another."""

    node: Definition
    frame: Any
    defaults: dict[str, Value]


class Expressions:
    def __init__(self, e: Operations, function: Thing, node: Definition) -> None:
        """`function` gives the globals."""
        self.e, self.function, self.node = e, function, node
        self.site, self.names = e.site, names_set_in(node)
        self.outer: Self | None = None

    def inner(self, names: frozenset[str]) -> Self:
        frame = copy(self)
        frame.site, frame.names, frame.outer = self.e.site, names, self
        return frame

    def at(self, node: Any) -> AbstractContextManager[None]:
        held = self.function.held
        place = f"{Path(held.__code__.co_filename).name}:{node.lineno}"
        return self.e.at(node, "" if is_built_in(held) else place)

    def owner_of(self, name: str) -> Self | None:
        return self if name in self.names else self.outer and self.outer.owner_of(name)

    def assign(self, target: ast.expr, value: Value) -> None:
        e = self.e
        match target:
            case ast.Name(name) if frame := self.owner_of(name):
                e.variables[frame.site, name] = value
            case ast.Tuple(targets) | ast.List(targets):
                for part, item in zip(targets, self._unpacked(targets, value), strict=True):
                    self.assign(part.value if isinstance(part, ast.Starred) else part, item)
            case ast.Subscript(owner, ast.Slice() as cut):
                e.send(self.evaluate(owner), "__setslice__", *self._ends(cut), value)
            case ast.Subscript(owner, index):
                e.send(self.evaluate(owner), "__setitem__", self.evaluate(index), value)
            case _:
                e.refuse(
                    f"it sets {ast.unparse(target)}, which outlives the call: use a local name"
                )

    def _unpacked(self, targets: list[ast.expr], items: Value) -> list[Value]:
        e, stars = self.e, [isinstance(target, ast.Starred) for target in targets]
        if not any(stars):
            return e.unpacked(items, len(targets))
        before, rest = stars.index(True), e.call(fixed(list), items)
        ends = [0] * before + [-1] * (len(targets) - before - 1)
        taken = [e.send(rest, "pop", whole(end)) for end in ends]
        return [*taken[:before], rest, *reversed(taken[before:])]

    def evaluate(self, node: ast.expr) -> Value:
        with self.at(node):
            return self._evaluate(node)

    def _evaluate(self, node: ast.expr) -> Value:
        e = self.e
        match node:
            case ast.Constant(held):
                return e.constant(held, is_ours=self.function.number is None)
            case ast.Name(name):
                return self._variable(name)
            case ast.Attribute(owner, name):
                found = e.attribute(self.evaluate(owner), self._mangled(name))
                return found or e.throw(AttributeError, name)
            case ast.Subscript(owner, ast.Slice() as cut):
                return e.send(self.evaluate(owner), "__slice__", *self._ends(cut))
            case ast.Subscript(owner, index):
                return e.item(self.evaluate(owner), self.evaluate(index))
            case ast.BinOp(left, operator, right):
                return e.calculate(
                    OPERATORS[type(operator)], self.evaluate(left), self.evaluate(right)
                )
            case ast.UnaryOp(ast.Not(), operand):
                return e.negated(self.condition(operand))
            case ast.UnaryOp(ast.Invert(), operand):
                value = e.present(self.evaluate(operand))
                ones = (
                    whole(-1)._replace(type=value.type) if value.type.kind == "int" else whole(-1)
                )
                return e.calculate("xor", value, ones)
            case ast.UnaryOp(sign, operand):
                factor = whole(-1 if isinstance(sign, ast.USub) else 1)
                return e.calculate("mul", self.evaluate(operand), factor)
            case ast.BoolOp():
                return self._chain(node, node.values, self.evaluate)
            case ast.Compare(left, operators, others):
                return self._comparisons(self.evaluate(left), operators, others)
            case ast.IfExp(test, then, otherwise):
                arms = (lambda: self.evaluate(then)), (lambda: self.evaluate(otherwise))
                return e.fork(self.condition(test), *arms)
            case ast.NamedExpr(target, given):
                self.assign(target, value := self.evaluate(given))
                return value
            case ast.Call():
                return self._call(node)
            case ast.Lambda():
                return self.closure(node)
            case ast.Tuple(items):
                return self._tuple(items)
            case ast.List(items) | ast.Set(items):
                return e.call(fixed(_COLLECTORS[type(node)]), self._tuple(items))
            case ast.Dict(keys, values) if all(keys):
                pairs = [self._tuple([key, v]) for key, v in zip(keys, values, strict=True) if key]
                return e.call(fixed(dict), record(pairs))
            case ast.GeneratorExp(item, loops):
                return self._generator(loops, [item])
            case ast.ListComp(item, loops) | ast.SetComp(item, loops):
                return e.call(fixed(_COLLECTORS[type(node)]), self._generator(loops, [item]))
            case ast.DictComp(key, item, loops):
                return e.call(fixed(dict), self._generator(loops, [key, item]))
            case ast.Slice():
                e.refuse("an array is sliced along two axes: index its items in a loop")
            case ast.JoinedStr(pieces):
                for piece in pieces:  # For what they may raise or change.
                    self.evaluate(piece.value if isinstance(piece, ast.FormattedValue) else piece)
                return e.opaque("an f-string is used: it may only be an action")
        e.refuse(f"`{ast.unparse(node):.40}` does not compile: write it with simpler statements")

    def condition(self, node: ast.expr) -> Value:
        if isinstance(node, ast.BoolOp):
            return self._chain(node, node.values, self.condition)
        with self.at(node):
            return self.e.truth(self._evaluate(node))

    def _chain(
        self, node: ast.BoolOp, operands: list[ast.expr], evaluate: Callable[[ast.expr], Value]
    ) -> Value:
        first, others = evaluate(operands[0]), operands[1:]
        if not others:
            return first
        arms = (lambda: self._chain(node, others, evaluate)), (lambda: first)
        return self.e.fork(
            self.e.truth(first), *(arms if isinstance(node.op, ast.And) else arms[::-1])
        )

    def _comparisons(
        self, left: Value, operators: list[ast.cmpop], others: list[ast.expr]
    ) -> Value:
        e, right, operator = self.e, self.evaluate(others[0]), operators[0]
        if isinstance(operator, ast.In | ast.NotIn):
            is_lazy = isinstance(right.type, Generator)
            holds = e.send(e.call(fixed(list), right) if is_lazy else right, "__contains__", left)
        elif isinstance(operator, ast.Is | ast.IsNot):
            holds = self._identical(left, right)
        else:
            holds = e.compare(OPERATORS[type(operator)], left, right)
        if isinstance(operator, ast.NotIn | ast.IsNot):
            holds = e.negated(holds)
        if not others[1:]:
            return holds
        return e.fork(
            holds, lambda: self._comparisons(right, operators[1:], others[1:]), lambda: NO
        )

    def _identical(self, left: Value, right: Value) -> Value:
        if right.type == NOTHING.type:
            return self.e.is_none(left)
        if right.type.kind == "enum":
            return self.e.compare("eq", left, right)
        if getattr(right.type, "held", None) is not ...:
            self.e.refuse("`is` compiles only before None: write ==")
        return YES if getattr(left.type, "held", None) is ... else NO

    def _variable(self, name: str) -> Value:
        e = self.e
        if frame := self.owner_of(name):
            value = e.variables.get((frame.site, name), zeros(UNSET))
            is_unsure = isinstance(value.type, Maybe) and value.type.is_variable
            return e.present(value, UnboundLocalError) if is_unsure else value
        value = e.read(self.function, variable, name)
        return e.throw(NameError) if getattr(value.type, "held", None) is MISSING else value

    def _mangled(self, name: str) -> str:
        if not name.startswith("__") or name.endswith("__"):
            return name
        names = names_used(self.function.held.__code__)
        return min((own for own in names if own.endswith(name)), default=name)

    def _ends(self, cut: ast.Slice) -> list[Value]:
        return [self.evaluate(end) if end else NOTHING for end in (cut.lower, cut.upper, cut.step)]

    def _tuple(self, items: Sequence[ast.expr]) -> Value:
        total = record([])
        for item in items:
            if isinstance(item, ast.Starred):
                more = self.evaluate(item.value)
                more = more if more.type.kind == "tuple" else self.e.call(fixed(tuple), more)
            else:
                more = record([self.evaluate(item)])
            total = self.e.calculate("add", total, more) if total != record([]) else more
        return total

    def _generator(self, loops: list[ast.comprehension], items: list[ast.expr]) -> Value:
        targets = (names_set_in(ast.Tuple([loop.target])) for loop in loops)
        e, first, frame = (
            self.e,
            self.evaluate(loops[0].iter),
            self.inner(frozenset().union(*targets)),
        )

        def proceed(clauses: list[Any], body: Body) -> None:
            if not clauses:
                body(frame._tuple(items) if items[1:] else frame.evaluate(items[0]))
            elif isinstance(loop := clauses[0], ast.comprehension):

                def turn(item: Value) -> None:
                    frame.assign(loop.target, item)
                    proceed(clauses[1:], body)

                e.each(first if loop is loops[0] else frame.evaluate(loop.iter), turn)
            else:
                e.fork(
                    frame.condition(clauses[0]), lambda: proceed(clauses[1:], body), lambda: None
                )

        def run(body: Body) -> None:
            try:
                proceed([clause for loop in loops for clause in (loop, *loop.ifs)], body)
            finally:
                e.ended.add(frame.site)

        return Value(Generator(run, e.loop_depth))

    def closure(self, node: Definition) -> Value:
        own = node.args
        pairs = [*zip(own.args[::-1], own.defaults[::-1], strict=False)]
        pairs += [(name, d) for name, d in zip(own.kwonlyargs, own.kw_defaults, strict=True) if d]
        return Value(Closure(node, self, {name.arg: self.evaluate(d) for name, d in pairs}))

    def _call(self, node: ast.Call) -> Value:
        e, function = self.e, self.evaluate(node.func)
        held = getattr(function.type, "held", None)
        match node.args:
            case [ast.Constant(str(text))] if held is float and "inf" in text.lower():
                return e.constant(float(text))
            case [owner, ast.Constant(str(name)), *default] if held is hasattr or held is getattr:
                if not isinstance((value := self.evaluate(owner)).type, Thing):
                    e.refuse(f"{held.__name__} compiles only for an object, such as self")
                found = e.attribute(value, name)
                if held is hasattr:
                    return YES if found else NO
                return found or (self.evaluate(default[0]) if default else e.throw(AttributeError))
            case [] if held is super:
                own = self._variable(self.node.args.args[0].arg).type
                return e.read(own, above, self._variable("__class__").type.held)
        given = self._tuple(node.args)
        if isinstance(given.type, Span):  # After a *.
            given = record(e.unpacked(given, e.arity(function) - len(node.keywords)))
        if not all(keyword.arg for keyword in node.keywords):
            e.refuse("a call has **: name each argument")
        keywords = {str(keyword.arg): self.evaluate(keyword.value) for keyword in node.keywords}
        return e.call(function, *given.parts(), **keywords)
