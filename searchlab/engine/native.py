"""Gives a `Struct` a C layout, so that compiled code holds an instance as one bare pointer."""

import ctypes
from array import array
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import chain
from typing import Annotated, Any, cast, get_args, get_origin, get_type_hints

from searchlab.core.layout import AnyStruct, Hook, Rows, Struct, Table

_CACHE_LINE = 128
_C_TYPES = {int: ctypes.c_int64, float: ctypes.c_double, bool: ctypes.c_bool}


class Address(int):
    """Of a function that is machine code already."""


@dataclass(frozen=True)
class Field:
    hint: Any
    """The annotation of the field or, for a list, of its items."""
    length: int | None

    @cached_property
    def is_number(self) -> bool:
        return self.hint in _C_TYPES or self._is_words

    @property
    def _is_words(self) -> bool:
        return get_origin(self.hint) is tuple and self.hint != Table

    @property
    def c_type(self) -> Any:
        if self._is_words:
            return ctypes.c_int64 * len(get_args(self.hint))
        item: Any = _C_TYPES.get(self.hint, ctypes.c_void_p)
        return item * self.length if self.length else item


@cache
def fields_of(plain: type) -> dict[str, Field]:
    def field(hint: Any) -> Field:
        if get_origin(hint) is Annotated and get_origin(get_args(hint)[0]) is list:
            items, length = get_args(hint)
            return Field(get_args(items)[0], length)
        return Field(hint, None)

    return {name: field(hint) for name, hint in get_type_hints(plain, include_extras=True).items()}


@cache
def _scalars_of(plain: type) -> frozenset[str]:
    return frozenset(n for n, f in fields_of(plain).items() if f.hint in _C_TYPES and not f.length)


def slot_of(name: str, field: Field) -> str:
    """Numbers keep their names. A pointer gets another, so Python still sees the object itself."""
    return name if field.is_number else f"{name}_address"


@cache
def native_class(plain: type) -> Any:
    """A subclass of `plain` whose fields lie in C memory. Its methods still run in Python."""
    # Longest last, so that a subclass's numbers and short lists lie beside its base's.
    fields = sorted(fields_of(plain).items(), key=lambda item: item[1].length or 0)
    slots = [(slot_of(name, field), field.c_type) for name, field in fields]
    return type(plain.__name__, (ctypes.Structure, plain), {"_fields_": slots})


def native_struct(plain: AnyStruct, compile_function: Callable[[Any, Any], int]) -> AnyStruct:
    """A copy of a struct that compiled functions accept. The functions it holds get compiled."""
    kind: type = type(plain)
    layout = native_class(kind)
    # Padded, since threads whose small structs share a cache line slow each other down.
    native = layout.from_buffer(bytearray(ctypes.sizeof(layout) + 2 * _CACHE_LINE), _CACHE_LINE)
    native.address, native.buffers = ctypes.addressof(native), []
    for name in _scalars_of(kind):
        setattr(native, name, getattr(kind, name, 0))  # The class's default.
    refill(native, plain, compile_function)
    return cast(AnyStruct, native)


def refill(native: Any, plain: Struct, compile_function: Callable[[Any, Any], int]) -> None:
    """Copy a struct's fields to its native twin, but for pointers that are the same already."""
    kind: type = type(plain)
    fields, address = fields_of(kind), partial(_address, native, compile_function)
    scalars, held = _scalars_of(kind), vars(native)
    for name, value in vars(plain).items():
        if name in scalars:
            setattr(native, name, value)
            continue
        if held.get(name, native) is value:
            continue
        field = fields.get(name)
        if field and field.length:
            items = value if field.is_number else [address(field.hint, v) for v in value]
            getattr(native, slot_of(name, field))[: len(items)] = items
        elif field and not field.is_number:
            if isinstance(value, Struct):
                value = native_struct(value, compile_function)
            setattr(native, slot_of(name, field), address(field.hint, value))
        if not (field and field.length and field.is_number):
            setattr(native, name, value)


def _address(owner: Any, compile_function: Callable[[Any, Any], int], hint: Any, value: Any) -> int:
    if isinstance(value, Address):
        return value
    if hint == Hook:
        return id(value)
    if hint == Table:
        owner.buffers.append(array("q", [len(value[0]), *chain.from_iterable(value)]))
        return int(owner.buffers[-1].buffer_info()[0])
    if isinstance(value, memoryview | Rows):
        memory = value.words if isinstance(value, Rows) else value
        return ctypes.addressof(ctypes.c_char.from_buffer(memory))
    if isinstance(value, Struct):
        return ctypes.addressof(cast(Any, value))
    return compile_function(value, hint)
