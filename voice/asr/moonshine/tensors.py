"""The tensors in a model file, as arrays over the file's own bytes: to change one is to change the model."""

from collections.abc import Iterator
from struct import unpack_from
from typing import Any

import numpy as np
from numpy.typing import NDArray

Tensors = dict[str, NDArray[Any]]

_TYPES = {1: np.float32, 2: np.uint8, 3: np.int8}


class _Ort:
    """The numbers of fields in onnxruntime's ort.fbs."""

    MODEL, GRAPH, INITIALIZERS = 1, 7, 0
    NAME, DIMS, DATA_TYPE, RAW_DATA = 0, 2, 3, 4


class _Onnx:
    """The numbers of fields in onnx.proto."""

    GRAPH, INITIALIZER = 7, 5
    DIMS, DATA_TYPE, FLOAT_DATA, INT32_DATA, NAME, RAW_DATA = 1, 2, 4, 5, 8, 9


def tensors_in(model: bytearray) -> Tensors:
    """Of an .ort or an .onnx file."""
    return {
        name: np.frombuffer(data, _TYPES[kind]).reshape(shape)
        for name, kind, shape, data in (_of_ort if model[4:8] == b"ORTM" else _of_onnx)(model)
        if kind in _TYPES and len(data)
    }


def _of_ort(model: bytearray) -> Iterator[tuple[str, int, list[int], Any]]:
    """onnxruntime's own reader is not used, since it imports PyTorch wherever that is installed."""

    def target(at: int) -> int:
        return at + int(unpack_from("<I", model, at)[0])

    def field(table: int, number: int) -> int:
        layout = table - unpack_from("<i", model, table)[0]
        return table + int(unpack_from("<H", model, layout + 4 + 2 * number)[0])

    def vector(table: int, number: int, item_size: int) -> range:
        start = target(field(table, number)) + 4
        return range(start, start + item_size * unpack_from("<I", model, start - 4)[0], item_size)

    def data(table: int, number: int) -> memoryview:
        span = vector(table, number, 1)
        return memoryview(model)[span.start : span.stop]

    graph = target(field(target(field(target(0), _Ort.MODEL)), _Ort.GRAPH))
    for tensor in map(target, vector(graph, _Ort.INITIALIZERS, 4)):
        shape = [unpack_from("<q", model, at)[0] for at in vector(tensor, _Ort.DIMS, 8)]
        kind = model[field(tensor, _Ort.DATA_TYPE)]
        yield str(data(tensor, _Ort.NAME), "utf-8"), kind, shape, data(tensor, _Ort.RAW_DATA)


def _of_onnx(model: bytearray) -> Iterator[tuple[str, int, list[int], Any]]:
    """Read by hand, since a protobuf library would give copies."""
    for number, tensor in _fields(dict(_fields(memoryview(model)))[_Onnx.GRAPH]):
        if number == _Onnx.INITIALIZER:
            parts = dict(_fields(tensor))
            shape = [size for part, size in _fields(tensor) if part == _Onnx.DIMS]
            data = parts.get(_Onnx.RAW_DATA, parts.get(_Onnx.FLOAT_DATA, b""))
            if _Onnx.INT32_DATA in parts:  # Only ever a zero point.
                data = bytes([_varint(parts[_Onnx.INT32_DATA])[0] % 256])
            yield str(parts[_Onnx.NAME], "utf-8"), parts[_Onnx.DATA_TYPE], shape, data


def _fields(message: memoryview) -> Iterator[tuple[int, Any]]:
    """These messages have only whole numbers, and runs of bytes that follow their length."""
    while message:
        key, message = _varint(message)
        value, message = _varint(message)
        if key & 7:
            yield key >> 3, message[:value]
            message = message[value:]
        else:
            yield key >> 3, value


def _varint(data: memoryview) -> tuple[int, memoryview]:
    size = 1 + [byte < 128 for byte in data[:10]].index(True)
    return sum((byte & 127) << 7 * at for at, byte in enumerate(data[:size])), data[size:]
