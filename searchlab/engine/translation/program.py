"""Makes machine code of a function of `(subject, state)`, once for all subjects that are alike."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any

from llvmlite import ir
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from searchlab.core.errors import CannotCompileError
from searchlab.core.recursion import room_to_recurse
from searchlab.engine.translation.calls import Translator
from searchlab.engine.translation.emitter import Dead, Learnt
from searchlab.engine.translation.inputs import Inputs, Thing, attribute
from searchlab.engine.translation.operations import Generator
from searchlab.engine.translation.packing import WORDS, write_packing, write_unpacking
from searchlab.engine.translation.primitives import as_float
from searchlab.engine.translation.values import DOUBLE, POINTER, WORD, Value

MOST_ROWS = 1 << 20
_MOST_PASSES, _MOST_KEPT = 40, 64
_numbers = count()


@dataclass(frozen=True)
class Subject:
    """The call `function(owner, state)`."""

    function: Callable[[Any, Any], Any]
    owner: object
    place: str
    """Of the user's code, for what goes wrong before any of it is reached."""


@dataclass(frozen=True)
class Program:
    """Its code takes a state, a first row, the inputs' words, scratch memory, rows and numbers.

    A function puts its result among the numbers. A generator puts each `(state, number)` that it
    yields in a row and a number. Either gives the row after its last, or else a fault's mark.
    The numbers are costs and estimates, so one below 0 is a fault.
    """

    address: int
    inputs: Inputs
    faults: list[str]
    is_tuple: bool
    library: Any


_programs: list[Program] = []


def program_for(subject: Subject, is_tuple: bool) -> tuple[Any, ...]:
    """With the words of its inputs, and what must live as long as they are used."""
    try:
        for program in reversed(_programs):
            if program.is_tuple == is_tuple and (found := program.inputs.read_from(subject)):
                return program, *found
        program = _translated(subject, is_tuple)
        _programs[:] = *_programs[-_MOST_KEPT:], program
        return program, *(program.inputs.read_from(subject) or _unsteady())
    except CannotCompileError:
        raise
    except Exception as error:  # Reading an attribute may run any code.
        raise CannotCompileError(f"reading what it uses failed: {error!r:.100}") from error


def _unsteady() -> tuple[Any, object]:
    raise CannotCompileError("an attribute changes its type each time that it is read")


@room_to_recurse(20_000)
def _translated(subject: Subject, is_tuple: bool) -> Program:
    learnt, inputs, name = Learnt(), Inputs(subject), f"translated_{next(_numbers)}"
    for _ in range(_MOST_PASSES):
        with global_compiler_lock:
            library = cpu_target.target_context.codegen().create_library(name)
            module, faults = library.create_ir_module(name), list[str]()
        try:
            _write(_declared(module, name), learnt, inputs, faults, is_tuple)
        except CannotCompileError:
            if learnt.take_news():
                continue
            raise
        if not learnt.take_news():
            with global_compiler_lock:
                library.add_ir_module(module)
                library.finalize()
                address = library.get_pointer_to_function(name)
            inputs.readings.clear()
            return Program(address, inputs, faults, is_tuple, library)
    raise CannotCompileError("a value is nested ever deeper: keep to flat tuples")


def _declared(module: Any, name: str) -> Any:
    """As Numba calls it: a result's address and an exception's, and then a word at a time."""
    shape = ir.FunctionType(ir.IntType(32), [POINTER] * 2 + [WORD] * (1 + WORDS) + [POINTER] * 4)
    return ir.Function(module, shape, name)


def _write(
    function: Any, learnt: Learnt, inputs: Inputs, faults: list[str], is_tuple: bool
) -> None:
    _, _, *code, first, data, scratch, rows, numbers = function.args
    builder = ir.IRBuilder(function.append_basic_block())
    e = Translator(builder, scratch, learnt, faults)
    e.inputs, e.data, added = inputs, data, e.counter()

    def add(state: Value | None, number: Value) -> None:
        row = builder.add(first, builder.load(added))
        e.store(word := as_float.write(e, number), numbers, row)
        e.check(builder.fcmp_ordered(">=", word.words[0], DOUBLE(0)), "it is negative, or NaN")
        if state:
            e.check(builder.icmp_signed("<", row, WORD(MOST_ROWS)), "it has too many moves to hold")
            write_packing(e, state, is_tuple, builder.gep(rows, [builder.mul(row, WORD(WORDS))]))
        builder.store(builder.add(builder.load(added), WORD(1)), added)

    with suppress(Dead):
        subject = Thing(inputs.readings[0].held, 0)
        e.place = subject.held.place
        entry, owner = (e.read(subject, attribute, name) for name in ("function", "owner"))
        result = e.call(entry, owner, write_unpacking(e, code, is_tuple))
        if isinstance(result.type, Generator):
            e.each(result, lambda pair: add(*pair.parts()))
        else:
            add(None, result)
        e.finish(builder.add(first, builder.load(added)))
