"""Teaches Numba to read, write and call the fields and methods of a `Struct`."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, get_args, get_origin

from numba.core import cgutils, types
from numba.core.imputils import lower_cast, lower_getattr_generic, lower_setattr_generic
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import NativeValue, models, register_model, unbox

from searchlab.core.authors import is_built_in
from searchlab.core.layout import ByteBuffer, FloatBuffer, Hook, IntBuffer, LaneBuffer, Rows, Table
from searchlab.engine.fields import HOOK, TABLE, CallableType, PointerType
from searchlab.engine.functions import helper
from searchlab.engine.native import Field, fields_of, native_class, slot_of
from searchlab.engine.sources import fingerprint

_BYTES = types.Bytes(types.uint8, 1, "C", readonly=True)
_NUMBA_TYPES = {
    int: types.int64,
    float: types.float64,
    bool: types.boolean,
    bytes: _BYTES,
    None: types.none,
    type(None): types.none,
    Table: TABLE,
    Hook: HOOK,
    IntBuffer: types.CPointer(types.int64),
    FloatBuffer: types.CPointer(types.float64),
    LaneBuffer: types.CPointer(types.int32),
    ByteBuffer: types.CPointer(types.uint8),
}


class StructType(types.Type):  # type: ignore[misc]
    def __init__(self, plain: type) -> None:
        # A notebook may change what a user's methods call, which makes it another type.
        self.plain, self._version = plain, "" if is_built_in(plain) else fingerprint(plain)
        super().__init__(plain.__name__)

    @property
    def key(self) -> tuple[type, str]:
        return self.plain, self._version  # Not its name, which another class may have too.

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        return f"{self.plain.__module__}.{self.plain.__qualname__}{self._version}", ()

    def can_convert_to(self, context: Any, other: Any) -> Any:
        """To a base whose fields it has kept, and not added to."""
        is_base = isinstance(other, StructType) and issubclass(self.plain, other.plain)
        is_alike = is_base and list(fields_of(self.plain)) == list(fields_of(other.plain))
        return Conversion.safe if is_alike else None


class MethodType(CallableType):
    """A method bound to a struct. Its value is the struct's pointer."""

    def __init__(self, owner: StructType, method: str) -> None:
        self.owner, self.method = owner, method
        super().__init__(f"{owner.mangling_args[0]}.{method}")

    @property
    def key(self) -> tuple[StructType, str]:
        return self.owner, self.method

    def get_call_type(self, context: Any, args: Any, kws: Any) -> Any:
        compiled = types.Dispatcher(_twin_of(*self.key))
        return compiled.get_call_type(context, (self.owner, *args), kws).as_method()

    def get_impl_key(self, signature: Any) -> Any:
        return _twin_of(*self.key).get_overload(signature.args)


@cache
def _twin_of(owner: StructType, method: str) -> Any:
    """Typing and lowering must meet the same one."""
    return helper(getattr(owner.plain, method))


@lower_cast(StructType, StructType)
def _as_base(context: Any, builder: Any, given: Any, wanted: Any, pointer: Any) -> Any:
    return pointer


register_model(StructType)(models.OpaqueModel)
register_model(MethodType)(models.OpaqueModel)


def _field_type(field: Field) -> Any:
    item = numba_type(field.hint)
    return types.CPointer(item) if field.length else item


def numba_type(hint: Any) -> Any:
    if hint in _NUMBA_TYPES:
        return _NUMBA_TYPES[hint]
    if get_origin(hint) is tuple:
        return types.UniTuple(types.int64, len(get_args(hint)))
    if get_origin(hint) is Annotated and get_args(hint)[0] is Rows:
        return types.CPointer(types.UniTuple(types.int64, get_args(hint)[1]))
    if get_origin(hint) is Callable:
        parameters, returns = get_args(hint)
        return PointerType(numba_type(returns), tuple(map(numba_type, parameters)))
    return StructType(hint)


@unbox(StructType)
def _unbox(kind: StructType, instance: Any, c: Any) -> Any:
    address = c.pyapi.object_getattr_string(instance, "address")
    pointer = c.pyapi.long_as_voidptr(address)
    c.pyapi.decref(address)
    return NativeValue(pointer, is_error=c.pyapi.c_api_error())


@infer_getattr
class _Attributes(AttributeTemplate):  # type: ignore[misc]
    key = StructType

    def generic_resolve(self, struct: StructType, name: str) -> Any:
        if name in fields_of(struct.plain):
            return _field_type(fields_of(struct.plain)[name])
        return MethodType(struct, name) if hasattr(struct.plain, name) else None


def _locate(context: Any, builder: Any, struct: StructType, pointer: Any, name: str) -> Any:
    field = fields_of(struct.plain)[name]
    offset = getattr(native_class(struct.plain), slot_of(name, field)).offset
    start = builder.gep(pointer, [cgutils.intp_t(offset)], inbounds=True)
    return builder.bitcast(start, context.get_data_type(numba_type(field.hint)).as_pointer())


@lower_getattr_generic(StructType)
def _get(context: Any, builder: Any, struct: StructType, pointer: Any, name: str) -> Any:
    field = fields_of(struct.plain).get(name)
    if field is None:
        return pointer
    place = _locate(context, builder, struct, pointer, name)
    return place if field.length else context.unpack_value(builder, _field_type(field), place)


@lower_setattr_generic(StructType)
def _set(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    struct, given = signature.args
    wanted = _field_type(fields_of(struct.plain)[name])
    place = _locate(context, builder, struct, args[0], name)
    context.pack_value(builder, wanted, context.cast(builder, args[1], given, wanted), place)
