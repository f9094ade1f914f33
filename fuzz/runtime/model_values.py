"""Between Python's values and a host's: a case's arrays, a view's items, and a call's result."""

import ctypes
import struct
import sys
from array import array
from itertools import chain
from typing import Any, List, NamedTuple, Sequence, Tuple

# As in compare/views.h, input/elements.h, runtime/module.h and <gridfuzz/call.h>.
VALUE, CELLS = 0, 1
INT32, INT64, UINT64, FLOAT64 = 3, 4, 8, 10
AS_NUMBERS, AS_REALS, AS_BITS, AS_CHARS, AS_TEXT, AS_NEGATIVE = range(6)
NOTHING, INTEGER, UNSIGNED, FLOAT, DOUBLE = range(5)
CODES = dict(zip("int8 int16 int32 int64 uint8 uint16 uint32 uint64 float32 float64".split(), "bhiqBHIQfd"))
# What an array is shown as, by NumPy's letter for its type.
WIDENED = {letter: (element, style, name) for letters, element, style, name in [
    ("?bBhHi", INT32, AS_NUMBERS, "i"), ("Ilq", INT64, AS_NUMBERS, "q"), ("LQ", UINT64, AS_NUMBERS, "Q"), ("efd", FLOAT64, AS_REALS, "d")] for letter in letters}
WIDE_CHARS = "utf-32-le" if sys.byteorder == "little" else "utf-32-be"

Item = Tuple[bytes, bytes]  # the form that gf_python_show takes, and the cells
form_of = struct.Struct("5i").pack
memory_at = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_ssize_t, ctypes.c_int)(("PyMemoryView_FromMemory", ctypes.pythonapi))


class Misuse(Exception):
    """The model is not one that can be tested. Its text follows the model's name."""


class Array(NamedTuple):
    name: str
    type: str
    address: int
    layers: int
    rows: int
    columns: int
    stride: int
    is_typed: bool
    is_output: bool

    def memory(self) -> Any:
        writable = 0x200
        return memory_at(self.address, self.rows * self.stride * struct.calcsize(CODES[self.type]), writable)

    def in_numpy(self) -> Any:
        size = struct.calcsize(CODES[self.type])
        shape, strides = [self.rows, self.columns], [self.stride * size, size]
        if self.layers:
            shape[:1] = self.layers, self.rows // self.layers
            strides[:0] = [shape[1] * strides[0]]
        return __import__("numpy").ndarray(shape, self.type, self.memory(), 0, strides)

    def take_rows(self, grid: Any) -> None:
        """For a grid with no type, which a call was given as lists."""
        rows = list(chain.from_iterable(grid)) if self.layers else grid
        if [len(row) for row in rows] != [self.columns] * self.rows:
            raise ValueError(f"the call has changed the shape of {self.name}")
        cells = self.memory().cast(CODES[self.type])
        for number, row in enumerate(rows):
            values = [ord(cell) if isinstance(cell, str) else cell for cell in row]
            cells[number * self.stride:number * self.stride + self.columns] = array(CODES[self.type], values)


def wrapped(number: int) -> int:
    """C shows 64 unsigned bits as signed ones too."""
    if not -2**63 <= number < 2**64:
        raise ValueError(f"has more than 64 bits: {number}")
    return number - 2**64 if number >= 2**63 else number


def numbers_item(cells: List[Any], rows: int, columns: int) -> Item:
    try:
        for element, code in (INT64, "q"), (UINT64, "Q"):
            try:
                return form_of(CELLS, element, AS_NUMBERS, rows, columns), array(code, cells).tobytes()
            except OverflowError:
                pass
    except TypeError:
        plain = [cell.item() if hasattr(cell, "item") else cell for cell in cells]
        if any(isinstance(cell, float) for cell in plain) and all(isinstance(cell, (int, float)) for cell in plain):
            if any(float(cell) != cell for cell in plain if isinstance(cell, int)):
                raise ValueError("has floats, and an int that no float holds") from None
            return form_of(CELLS, FLOAT64, AS_REALS, rows, columns), array("d", plain).tobytes()
        if all(isinstance(cell, int) or isinstance(cell, str) and len(cell) == 1 for cell in plain):
            is_of_chars = all(isinstance(cell, str) for cell in plain)
            return chars_item("".join(plain), rows, columns) if is_of_chars else numbers_item(
                [ord(cell) if isinstance(cell, str) else cell for cell in plain], rows, columns)
        raise ValueError("has a cell that is neither a number nor one character") from None
    raise ValueError("has cells that no type of 64 bits holds")


def chars_item(text: str, rows: int, columns: int, style: int = AS_CHARS) -> Item:
    return form_of(CELLS, INT32, style, rows, columns), text.encode(WIDE_CHARS)


def array_item(grid: Any) -> Item:
    widened = WIDENED.get(grid.dtype.char)
    if not widened or grid.ndim == 0:
        return item_of(grid.tolist())
    element, style, name = widened
    columns = grid.shape[-1]
    rows = grid.size // columns if columns else len(grid) if grid.ndim > 1 else 1
    return form_of(CELLS, element, style, rows, columns), grid.astype(name, copy=False).tobytes()


def is_list(value: Any) -> bool:
    return isinstance(value, (list, tuple, bytes, bytearray, array, range)) or getattr(value, "ndim", 0) > 0


def rows_item(grid: Sequence[Any]) -> Item:
    if grid and is_list(grid[0]) and len(grid[0]) and (is_list(grid[0][0]) or isinstance(grid[0][0], str) and len(grid[0][0]) > 1):
        return rows_item(list(chain.from_iterable(grid)))  # layers follow each other
    if not (grid and all(isinstance(row, str) or is_list(row) for row in grid)):
        return numbers_item(list(grid), 1, len(grid))
    if len(set(map(len, grid))) > 1:
        raise ValueError("has rows of different lengths")
    if all(isinstance(row, str) for row in grid):
        return chars_item("".join(grid), len(grid), len(grid[0]))
    return numbers_item(list(chain.from_iterable(grid)), len(grid), len(grid[0]))


def item_of(value: Any) -> Item:
    if type(value).__name__ == "ndarray":
        return array_item(value)
    if isinstance(value, int):
        return form_of(VALUE, INT64, AS_NEGATIVE if value < 0 else AS_BITS if value >= 2**63 else AS_NUMBERS, 1, 1), struct.pack("q", wrapped(value))
    if isinstance(value, float):
        return numbers_item([value], 1, 1)
    if isinstance(value, str):
        text = value.encode(errors="surrogatepass").decode("latin-1")
        return chars_item(text, 1, len(text), AS_TEXT)
    if hasattr(value, "dtype") and not hasattr(value.tolist(), "dtype"):  # a scalar, or an array of another class
        return item_of(value.tolist())
    if is_list(value):
        return rows_item(value)
    raise ValueError(f"is a {type(value).__name__}, and not a number, a string, a list of rows or an array")


def fill_output(output: Any, name: str, value: Any) -> None:
    """NumPy would spread a smaller array, and wrap or cut a value that the type cannot hold."""
    given = __import__("numpy").asarray(value)
    if given.shape != output.shape and (1, *given.shape) != output.shape:
        raise ValueError(f"the call gives an array of shape {given.shape}, and {name} has {output.shape}")
    if given.dtype.kind not in "biufO":
        raise ValueError(f"the call gives an array of {given.dtype}, and {name} is of {output.dtype}")
    output[...] = given
    if output.dtype.kind != "f" and given.dtype != output.dtype and not (output == given).all():
        raise ValueError(f"the call gives {given[(output != given).reshape(given.shape)][0]}, which {name} cannot hold as {output.dtype}")


def result_of(value: Any, outputs: List[Tuple[str, Any]], grids: List[Any]) -> Tuple[int, int, float]:
    """Its arrays fill the outputs in order. What is left is its result: a kind, an integer and a real."""
    left, waiting = [], list(outputs)
    for part in value if isinstance(value, tuple) else [value]:
        if is_list(part) and waiting:
            name, output = waiting.pop(0)
            fill_output(output, name, part)
        elif part is not None and not (is_list(part) and any(part is grid for grid in grids)):
            left.append(part)
    if not left:
        return NOTHING, 0, 0
    number = left[0].item() if hasattr(left[0], "dtype") and not left[0].ndim else left[0]
    if len(left) > 1 or not isinstance(number, (int, float)):
        raise Misuse(f"has a call that gives a {type(left[-1]).__name__} too many: it may give an array for each output, and one number")
    if isinstance(number, int):
        return UNSIGNED if number >= 0 else INTEGER, wrapped(int(number)), 0
    return FLOAT if getattr(left[0], "dtype", None) == "float32" else DOUBLE, 0, number
