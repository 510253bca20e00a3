"""The few plain types of R's serialize() format (version 2, XDR) in which jobs and messages travel."""

import struct
from io import BytesIO
from typing import Any

import numpy as np

_SYMBOL, _PAIR, _CHARACTERS, _LOGICAL, _INTEGER, _DOUBLE = 1, 2, 9, 10, 13, 14
_COMPLEX, _TEXTS, _LIST, _RAW, _NULL = 15, 16, 19, 24, 254
_HAS_ATTRIBUTES, _HAS_TAG, _UTF8 = 1 << 9, 1 << 10, 1 << 15
_HEADER = b"X\n" + struct.pack(">3i", 2, 0x040000, 0x020300)
_ARRAYS = {_LOGICAL: ">i4", _INTEGER: ">i4", _DOUBLE: ">f8", _COMPLEX: ">c16"}


def serialize(value: object) -> bytes:
    """For R's unserialize(): dicts become named lists, and arrays keep their orientation."""
    return _HEADER + _write(value)


def unserialize(content: bytes) -> Any:
    """Reads lists, texts, bytes and number vectors, all without attributes."""
    return _read(BytesIO(content[len(_HEADER) :]))


def _integers(*numbers: int) -> bytes:
    return struct.pack(f">{len(numbers)}i", *numbers)


def _characters(text: str) -> bytes:
    content = text.encode(errors="replace")
    return _integers(_CHARACTERS | _UTF8, len(content)) + content


def _attribute(name: str, value: bytes) -> bytes:
    return _integers(_PAIR | _HAS_TAG, _SYMBOL) + _characters(name) + value + _integers(_NULL)


def _write(value: object) -> bytes:
    match value:
        case None:
            return _integers(_NULL)
        case bool():
            return _integers(_LOGICAL, 1, value)
        case str():
            return _integers(_TEXTS, 1) + _characters(value)
        case list():
            return _integers(_LIST, len(value)) + b"".join(map(_write, value))
        case dict():
            names = _integers(_TEXTS, len(value)) + b"".join(map(_characters, value))
            entries = b"".join(map(_write, value.values()))
            return _integers(_LIST | _HAS_ATTRIBUTES, len(value)) + entries + _attribute("names", names)
    numbers = np.asarray(value, dtype=">f8")
    if numbers.ndim < 2:
        return _integers(_DOUBLE, numbers.size) + numbers.tobytes()
    shape = _attribute("dim", _integers(_INTEGER, numbers.ndim, *numbers.shape))
    return _integers(_DOUBLE | _HAS_ATTRIBUTES, numbers.size) + numbers.tobytes("F") + shape


def _read(stream: BytesIO) -> Any:
    kind = stream.read(4)[3]
    if kind == _NULL:
        return None
    length = int.from_bytes(stream.read(4), signed=True)
    if kind == _CHARACTERS:
        return stream.read(length).decode(errors="replace") if length >= 0 else None
    if kind == _RAW:
        return stream.read(length)
    if kind in (_LIST, _TEXTS):
        return [_read(stream) for _ in range(length)]
    stored = np.dtype(_ARRAYS[kind])
    return np.frombuffer(stream.read(length * stored.itemsize), stored).astype(stored.newbyteorder("="))
