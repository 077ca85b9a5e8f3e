"""The Numba types of a struct's indirect fields: tables, compiled functions and hooks."""

import operator
from typing import Any

from numba.core import cgutils, types
from numba.core.imputils import lower_builtin
from numba.core.typing import signature as make_signature
from numba.extending import intrinsic, models, overload, register_model

from searchlab.engine.intrinsics import WORD, array_of_words, rarely_in_python


class TableType(types.Type):  # type: ignore[misc]
    """Points to the length of a row, followed by the rows."""


class CallableType(types.Callable):  # type: ignore[misc]
    """A pointer that can be called. The pointer is passed to its implementation as `self`."""

    def get_call_signatures(self) -> tuple[list[Any], bool]:
        return [], True

    def get_impl_key(self, signature: Any) -> Any:
        return type(self)


class PointerType(CallableType):
    """The address of a compiled function, in Numba's own calling convention."""

    def __init__(self, returns: Any, parameters: tuple[Any, ...]) -> None:
        self.returns, self.parameters = returns, parameters
        super().__init__(f"function{[kind.mangling_args for kind in parameters]} -> {returns}")

    def get_call_type(self, context: Any, args: Any, kws: Any) -> Any:
        return make_signature(self.returns, *self.parameters, recvr=self)


class HookType(CallableType):
    """A Python function of no arguments."""

    def get_call_type(self, context: Any, args: Any, kws: Any) -> Any:
        return make_signature(types.none, recvr=self)


TABLE = TableType("table")
HOOK = HookType("hook")
_ROW = types.Array(types.int64, 1, "C", readonly=True)

for _kind in (TableType, PointerType, HookType):
    register_model(_kind)(models.OpaqueModel)


@intrinsic
def _row(typing_context: Any, table: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        words = builder.bitcast(args[0], WORD.as_pointer())
        length = builder.load(words)
        start = builder.gep(words, [builder.add(builder.mul(args[1], length), WORD(1))])
        return array_of_words(context, builder, _ROW, start, length)

    return _ROW(TABLE, types.int64), emit


@overload(operator.getitem, jit_options={"forceinline": True})
def _index_table(table, index):  # type: ignore[no-untyped-def]
    if table == TABLE:
        return lambda table, index: _row(table, index)


@lower_builtin(PointerType, PointerType, types.VarArg(types.Any))
def _call_pointer(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    convention, kind = context.call_conv, signature.args[0]
    shape = convention.get_function_type(kind.returns, kind.parameters)
    function = builder.bitcast(args[0], shape.as_pointer())
    status, result = convention.call_function(
        builder, function, kind.returns, kind.parameters, args[1:]
    )
    with cgutils.if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    return result


@lower_builtin(HookType, HookType)
def _call_hook(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    python = context.get_python_api(builder)
    with rarely_in_python(builder):
        result = python.call_function_objargs(args[0], ())
        python.decref(result)
    with cgutils.if_unlikely(builder, cgutils.is_null(builder, result)):
        context.call_conv.return_exc(builder)
    return context.get_dummy_value()
