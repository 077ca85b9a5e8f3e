"""Finds the syntax tree of a function, and the names that are its own."""

import ast
import dis
import linecache
import sys
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType

Definition = ast.FunctionDef | ast.Lambda
COMPREHENSIONS = ast.GeneratorExp, ast.ListComp, ast.SetComp, ast.DictComp


def definition_of(code: CodeType) -> Definition | None:
    """None if its source is gone, or has been edited since it was loaded."""
    text = "".join(linecache.getlines(code.co_filename))
    if not text and code.co_filename == "<string>" and "-c" in sys.orig_argv[:-1]:
        text = sys.orig_argv[sys.orig_argv.index("-c") + 1]
    if not (found := _definitions(text).get((code.co_name, code.co_firstlineno, _gist(code)))):
        linecache.checkcache(code.co_filename)  # The file may have been loaded again.
        text = "".join(linecache.getlines(code.co_filename))
    return found or _definitions(text).get((code.co_name, code.co_firstlineno, _gist(code)))


@lru_cache(maxsize=64)
def _definitions(text: str) -> dict[object, Definition]:
    try:
        tree = ast.parse(text)
        module = compile(tree, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except (SyntaxError, ValueError):
        return {}
    nodes: dict[tuple[str, int], list[Definition]] = {}
    for node in ast.walk(tree):
        if isinstance(node, Definition):
            line = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
            nodes.setdefault((getattr(node, "name", "<lambda>"), line), []).append(node)
    starts = (((code.co_name, code.co_firstlineno), code) for code in _within(module))
    return {(*at, _gist(code)): nodes[at][0] for at, code in starts if len(nodes.get(at, ())) == 1}


def _within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _within(constant)


@lru_cache(maxsize=1024)
def _gist(code: CodeType) -> tuple[object, ...]:
    """Its names, constants and operators. Its bytes depend on what else was compiled with it."""
    steps = (step for inner in _within(code) for step in dis.get_instructions(inner))
    return tuple(
        step.argval
        for step in steps
        if step.arg is not None
        and not isinstance(step.argval, CodeType)
        and step.opcode not in (*dis.hasjrel, dis.EXTENDED_ARG)
    )


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Those that are not in a function within it."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, COMPREHENSIONS):
            yield from (part.target for part in ast.walk(child) if isinstance(part, ast.NamedExpr))
            continue
        yield child
        if not isinstance(child, Definition):
            yield from _own_nodes(child)


@lru_cache(maxsize=1024)
def names_set_in(scope: ast.AST) -> frozenset[str]:
    names, outer = set(), set()
    for node in _own_nodes(scope):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.FunctionDef(name):
                names.add(name)
            case ast.Nonlocal(others):
                outer.update(others)
    return frozenset(names - outer)


@lru_cache(maxsize=1024)
def is_generator(function: Definition) -> bool:
    return any(isinstance(node, ast.Yield | ast.YieldFrom) for node in _own_nodes(function))
