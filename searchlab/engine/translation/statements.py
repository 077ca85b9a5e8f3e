"""Translates statements, within one call of a function."""

import ast
from contextlib import suppress
from typing import Any

from searchlab.engine.translation.emitter import NOTHING, Dead, Label
from searchlab.engine.translation.expressions import OPERATORS, Expressions
from searchlab.engine.translation.operations import Body
from searchlab.engine.translation.values import Opaque, Static, Value


class Frame(Expressions):
    def run(self, arguments: dict[str, Value], on_yield: Body | None) -> Value:
        e, body = self.e, self.node.body
        self._end, self._loops, self._on_yield = Label(), list[tuple[Label, Label]](), on_yield
        e.variables |= {(self.site, name): value for name, value in arguments.items()}
        result = NOTHING
        try:
            write = self._block if isinstance(body, list) else self.evaluate
            return (result := e.until(self._end, lambda: write(body)))  # type: ignore[arg-type]
        finally:
            if not isinstance(result.type, Static):  # A generator may still read its variables.
                e.ended.add(self.site)

    def _block(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            with self.at(statement):
                self._execute(statement)

    def _execute(self, node: ast.stmt) -> None:
        e = self.e
        match node:
            case ast.Pass() | ast.Nonlocal() | ast.Expr(ast.Constant()) | ast.AnnAssign(value=None):
                pass
            case ast.Expr(ast.Yield(given)) if self._on_yield:
                self._on_yield(self.evaluate(given) if given else NOTHING)
            case ast.Expr(ast.YieldFrom(given)) if self._on_yield:
                e.each(self.evaluate(given), self._on_yield)
            case ast.Expr(given):
                if isinstance(outcome := self.evaluate(given).type, Opaque):
                    e.refuse(outcome)  # It was called for its effect.
            case ast.Assign(targets, given):
                value = self.evaluate(given)
                for target in targets:
                    self.assign(target, value)
            case ast.AnnAssign(target, _, ast.expr() as given):
                self.assign(target, self.evaluate(given))
            case ast.AugAssign(ast.Subscript(within, at), operator, given):
                owner, index = self.evaluate(within), self.evaluate(at)
                new = e.update(
                    OPERATORS[type(operator)], e.item(owner, index), self.evaluate(given)
                )
                e.send(owner, "__setitem__", index, new)
            case ast.AugAssign(target, operator, given):
                old = self.evaluate(target)
                self.assign(target, e.update(OPERATORS[type(operator)], old, self.evaluate(given)))
            case ast.Delete([ast.Subscript(within, at)]):
                e.send(self.evaluate(within), "__delitem__", self.evaluate(at))
            case ast.FunctionDef(name, decorator_list=[]):
                self.assign(ast.Name(name), self.closure(node))
            case ast.Return(given):
                e.jump(self._end, self.evaluate(given) if given else NOTHING)
            case ast.If(test, then, otherwise):
                e.fork(
                    self.condition(test), lambda: self._block(then), lambda: self._block(otherwise)
                )
            case ast.Assert(test):
                e.fork(self.condition(test), lambda: None, lambda: e.throw(AssertionError))
            case ast.Raise(ast.Call(error) | (ast.expr() as error)):
                e.throw(self._errors(error)[0])
            case ast.Break() | ast.Continue():
                e.jump(self._loops[-1][isinstance(node, ast.Continue)])
            case ast.For():
                self._for(node)
            case ast.While():
                self._while(node)
            case ast.Try(finalbody=[]):
                self._try(node)
            case _:
                words = ast.unparse(node).partition("\n")[0]
                cure = "write if and elif" if isinstance(node, ast.Match) else "do that elsewhere"
                e.refuse(f"`{words:.40}` does not compile: {cure}")

    def _turn(self, body: list[ast.stmt], after: Label) -> None:
        self._loops.append((after, again := Label()))
        try:
            self.e.until(again, lambda: self._block(body))
        finally:
            self._loops.pop()

    def _for(self, node: ast.For) -> None:
        def turn(item: Value) -> None:
            self.assign(node.target, item)
            self._turn(node.body, after)

        def write() -> None:
            self.e.each(self.evaluate(node.iter), turn)
            self._block(node.orelse)

        self.e.until(after := Label(), write)

    def _while(self, node: ast.While) -> None:
        def turn() -> None:
            if self.function.number is not None:
                e.count_turn()
            e.fork(self.condition(node.test), lambda: None, lambda: e.jump(exhausted))
            self._turn(node.body, after)

        def write() -> None:
            e.until(exhausted, lambda: e.loop(turn))
            self._block(node.orelse)

        e, after, exhausted = self.e, Label(), Label()
        e.until(after, write)

    def _try(self, node: ast.Try) -> None:
        e, outer, after = self.e, self.e.handlers, Label()
        own = [(self._errors(clause.type), Label()) for clause in node.handlers]
        with suppress(Dead):
            e.handlers = (*own, *outer)
            try:
                self._block(node.body)
            finally:
                e.handlers = outer
            self._block(node.orelse)
            e.jump(after)
        for clause, (_, label) in zip(node.handlers, own, strict=True):
            with suppress(Dead):
                e.land(label)
                self._block(clause.body)
                e.jump(after)
        e.land(after)

    def _errors(self, node: ast.expr | None) -> tuple[Any, ...]:
        if node is None:
            return (BaseException,)
        names = node.elts if isinstance(node, ast.Tuple) else [node]
        errors = tuple(getattr(self.evaluate(name).type, "held", None) for name in names)
        if not all(isinstance(error, type) for error in errors):
            self.e.refuse("an exception is not named by its class: name it there")
        return errors
