"""A Python object becomes a Value. The object is the student's, so anything that it does may fail."""

import numbers
import sys
from collections.abc import Hashable, Mapping, MappingView
from dataclasses import is_dataclass
from types import SimpleNamespace
from typing import Any, cast

import numpy as np

from grader.labels import labelled, labels_of
from grader.running.records import Opaque, Value

MAX_NUMBERS = 1 << 24
MAX_OBJECTS = 1 << 21
MAX_TEXTS = 1 << 17
MAX_TEXT_LENGTH = 1 << 20
MAX_DEPTH = 12


class _TooLarge(Exception):
    pass


def is_placeholder(thing: object) -> bool:
    return thing is None or thing is ...


def to_value(thing: object) -> Value:
    """The result may share memory with the object."""
    if type(thing) is np.ndarray and thing.dtype == np.float64 and thing.size <= MAX_NUMBERS:
        return thing  # by far the commonest, and asked after every statement
    try:
        return _Converter().convert(thing, ())
    except (_TooLarge, MemoryError):
        return Opaque(type(thing).__name__, too_large=True)


def fingerprint(value: Value) -> Hashable:
    """Equal for equal values, and no longer tied to the student's memory."""
    if isinstance(value, np.ndarray):
        return value.shape, value.strides, value.tobytes("A"), labels_of(value)
    if isinstance(value, list):
        return tuple(map(fingerprint, value))
    if isinstance(value, dict):
        return frozenset((key, fingerprint(entry)) for key, entry in value.items())
    return value


class _Converter:
    def __init__(self) -> None:
        self.left = {"numbers": MAX_NUMBERS, "objects": MAX_OBJECTS, "texts": MAX_TEXTS}

    def spend(self, what: str, amount: int) -> None:
        self.left[what] -= amount
        if self.left[what] < 0:
            raise _TooLarge

    def convert(self, thing: Any, parents: tuple[int, ...]) -> Value:
        self.spend("objects", 8)
        try:
            if id(thing) not in parents and len(parents) < MAX_DEPTH:
                value = self.by_type(thing, (*parents, id(thing)))
                if value is not None:
                    return value
        except (_TooLarge, MemoryError):
            raise
        except BaseException:  # even an exit, from a method of the student's
            pass
        return Opaque(type(thing).__name__)

    def by_type(self, thing: Any, parents: tuple[int, ...]) -> "Value | None":
        if isinstance(thing, np.ndarray):
            return self.array(thing, parents)
        if isinstance(thing, str):
            return self.text(thing)
        if isinstance(thing, numbers.Number | np.bool_):
            return _scalar(thing)
        if isinstance(thing, Mapping):
            self.spend("objects", len(thing))
            return {
                self.text(str(key)): self.convert(entry, parents)
                for key, entry in thing.items()
                if not is_placeholder(entry)
            }
        if isinstance(thing, set | frozenset):
            self.spend("objects", len(thing))
            return self.sequence(sorted(thing, key=str), parents)
        if isinstance(thing, list | tuple | range | MappingView):
            return self.sequence(thing, parents)
        if isinstance(thing, type):
            return None
        if is_dataclass(thing) or isinstance(thing, SimpleNamespace):
            return self.convert(vars(thing), parents)
        return self.from_package(thing, parents)

    def from_package(self, thing: Any, parents: tuple[int, ...]) -> "Value | None":
        if pandas := sys.modules.get("pandas"):
            if thing is pandas.NA:
                return np.array(np.nan)
            if isinstance(thing, pandas.DataFrame | pandas.Series):
                numbers = self.table(thing, parents) if thing.ndim == 2 else self.array(np.asarray(thing), parents)
                return cast("Value | None", labelled(numbers, labels_of(thing)))
        package = type(thing).__module__.partition(".")[0]
        if package == "scipy" and hasattr(thing, "toarray"):
            self.spend("numbers", thing.shape[0] * thing.shape[-1] // 2)
            return self.array(thing.toarray(), parents)
        if package in ("sympy", "mpmath"):
            return self.sequence(thing.tolist(), parents) if hasattr(thing, "tolist") else _scalar(thing)
        if package == "torch":
            return self.array(thing.detach().numpy(), parents)
        if package in ("array", "collections") and hasattr(thing, "__len__"):
            return self.sequence(thing, parents)
        if hasattr(type(thing), "__array__"):
            return self.array(np.asarray(thing), parents)
        return None

    def text(self, text: str) -> str:
        self.spend("texts", 1 + len(text) // 64)
        if len(text) > MAX_TEXT_LENGTH:
            raise _TooLarge
        return str.encode(text, errors="replace").decode()

    def array(self, array: Any, parents: tuple[int, ...]) -> "Value | None":
        self.spend("numbers", array.size)
        kind = array.dtype.kind
        if kind in "biufc":
            plain: Any = np.asarray(array, dtype=np.complex128 if kind == "c" else np.float64)
            masks = sys.modules.get("numpy.ma")
            if masks and isinstance(array, masks.MaskedArray):
                plain = np.where(masks.getmaskarray(array), np.nan, plain)
            return cast(Value, plain)
        if kind in "OUT" or array.dtype.names:
            if array.size > MAX_OBJECTS:
                raise _TooLarge
            return self.convert(array.tolist(), parents)
        return None

    def table(self, table: Any, parents: tuple[int, ...]) -> "Value | None":
        """Columns of labels beside columns of numbers are left out."""
        if all(dtype.kind in "biufc" and isinstance(dtype, np.dtype) for dtype in table.dtypes):
            return self.array(table.to_numpy(), parents)
        columns = [_Converter().convert(column, parents) for _, column in table.items()]
        if numeric := [column for column in columns if isinstance(column, np.ndarray)]:
            return self.array(np.column_stack(numeric), parents)
        return self.array(table.to_numpy(), parents)

    def sequence(self, items: Any, parents: tuple[int, ...]) -> Value:
        self.spend("objects", len(items))
        if all(type(item) in (float, int, np.float64) for item in items):
            return np.array(list(items), dtype=np.float64)
        values = [np.array(np.nan) if is_placeholder(x) else self.convert(x, parents) for x in items]
        arrays = [value for value in values if isinstance(value, np.ndarray)]
        if len(arrays) == len(values) and len({array.shape for array in arrays}) == 1:
            return np.array(arrays)
        return [value for value, item in zip(values, items, strict=True) if not is_placeholder(item)]


def _scalar(number: Any) -> Value:
    value = complex(number)
    return np.array(value) if value.imag else np.array(value.real)
