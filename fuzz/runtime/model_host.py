"""model_host.py PLAN [FOLDER DESCRIPTION FILE]: the host of a model or a call in Python.

It loads the host's library (targets/python), which plays the cases and calls back for each of the
model's functions. With PLAN alone, it prints a NUL and the names of those.
"""

import ast
import builtins
import ctypes
import faulthandler
import json
import os
import signal
import sys
import traceback
from array import array
from ctypes import PYFUNCTYPE, c_bool, c_char_p, c_double, c_int, c_int64, c_size_t, c_void_p
from typing import Any, Callable, Dict, List, NoReturn, Optional, Tuple

import gridfuzz
import model_imports
from model_values import NOTHING, Array, Misuse, item_of, result_of

MOVE = ctypes.POINTER(c_int64)
SIGNATURES: Dict[str, List[Any]] = {
    "setup": [None], "start": [None, c_void_p], "legal": [c_bool, MOVE], "step": [None, MOVE], "show": [None, c_void_p],
    "moves": [None, c_void_p], "undo": [None, MOVE], "move_name": [c_void_p, MOVE], "warm_up": [None, c_bool]}
LIBRARY: Dict[str, List[Any]] = {
    "host": [c_int, c_int, c_void_p, c_void_p], "case": [c_char_p, c_void_p, c_bool], "words_of_moves": [c_char_p, c_void_p],
    "show": [None, c_void_p, c_char_p, c_char_p, c_char_p], "show_call": [None, c_void_p, c_void_p, c_int, c_int64, c_double],
    "add_moves": [None, c_void_p, c_char_p, c_size_t], "refuse": [None, c_char_p]}
COMPILERS = "numba", "jax", "taichi"  # which read a function's own bytecode or source
# Forks need a process without threads.
THREAD_COUNTS = "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"
MOST_FAILED_ASSERTS = 1000
REQUESTS, REPLIES = 3, 4
parse_json = json.JSONDecoder().raw_decode


class Listener(ctypes.Structure):
    _fields_ = [("expect", PYFUNCTYPE(None, c_bool, c_char_p)), ("reject", PYFUNCTYPE(None, c_char_p)),
                ("uncaught", PYFUNCTYPE(None, c_char_p, c_char_p))]


class Counters(ctypes.Structure):
    _fields_ = [("counters", c_void_p), ("count", c_size_t)]


def encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")


def users_frames(error: BaseException) -> List[traceback.FrameSummary]:
    return [frame for frame in traceback.extract_tb(error.__traceback__) if os.path.dirname(frame.filename) != model_imports.OURS
            and not frame.filename.startswith("<frozen")]


def traceback_of(error: BaseException) -> str:
    frames = traceback.format_list(users_frames(error)[-50:])
    return "".join(["Traceback (most recent call last):\n"] * bool(frames) + frames + traceback.format_exception_only(type(error), error))


def compile_call(plan: Dict[str, Any], namespace: Dict[str, Any]) -> Tuple[Callable[..., Any], List[str]]:
    """A function of those of the description's names that the call has, and those names."""
    tree = ast.parse(plan["call"].strip(), plan["place"], "eval")
    used = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    bound = {node.id for node in used if isinstance(node.ctx, ast.Store)} | {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    names = [name for name in (each.split()[0] for each in plan["parameters"]) if any(node.id == name for node in used)]
    for node in used:
        if node.id not in {*names, *bound, *namespace, *vars(builtins)}:
            sys.exit(f"{plan['place']}:{node.lineno}:{node.col_offset + 1}: name '{node.id}' is neither the description's nor its file's")
    function: Any = ast.parse(f"lambda {', '.join(names)}: 0", mode="eval")
    function.body.body = tree.body
    return eval(compile(function, plan["place"], "eval"), namespace), names


class Model:
    """Each method that SIGNATURES names is one of the host's callbacks."""

    def __init__(self, plan: Dict[str, Any], namespace: Dict[str, Any]) -> None:
        self.own = {name: namespace[f"gridfuzz_{name}"] for name in SIGNATURES if f"gridfuzz_{name}" in namespace}
        self.library: Any = ctypes.PyDLL(plan["library"])
        for name, (result, *arguments) in LIBRARY.items():
            function = getattr(self.library, f"gf_python_{name}")
            function.restype, function.argtypes = result, arguments
        self.listener, self.folder = Listener(), os.path.dirname(plan["model"])
        self.words: Optional[List[List[str]]] = None
        self.name = ctypes.create_string_buffer(1)
        self.failed_asserts = 0
        self.is_warming_up = self.has_given_up = False

    def functions(self) -> List[str]:
        return list(self.own)

    def read(self, case: int, is_for_a_call: bool) -> Tuple[Dict[str, Any], List[Array]]:
        names, listed = parse_json(self.library.gf_python_case(case, is_for_a_call).decode())[0]
        arrays = [Array(*each) for each in listed]
        for each in arrays:
            if each.is_typed:
                names[each.name] = each.in_numpy()
        return names, arrays

    def move_of(self, values: Any) -> Optional[Tuple[Any, ...]]:
        if not self.words or not values:
            return None
        return tuple([words[value] if words else value for words, value in zip(self.words, values[:len(self.words)])])

    def setup(self) -> None:
        self.own["setup"]()

    def warm_up(self, begins: bool) -> None:
        self.is_warming_up = begins

    def start(self, case: int) -> None:
        if self.words is None:
            self.words = json.loads(self.library.gf_python_words_of_moves(case))
        self.own["start"](self.read(case, False)[0])

    def legal(self, move: Any) -> bool:
        return bool(self.own["legal"](self.move_of(move)))

    def step(self, move: Any) -> None:
        self.own["step"](self.move_of(move))

    def undo(self, move: Any) -> None:
        self.own["undo"](self.move_of(move))

    def move_name(self, move: Any) -> int:
        name = self.own["move_name"](self.move_of(move))
        self.name = ctypes.create_string_buffer(encoded("" if name is None else str(name)))
        return ctypes.addressof(self.name)

    def moves(self, listing: int) -> None:
        values, all_words = array("q"), self.words or []
        listed = self.own["moves"]()
        if listed is None:
            raise Misuse("returns nothing from gridfuzz_moves, and not a list")
        for given in listed:
            move = given if hasattr(given, "__len__") and not isinstance(given, str) else [given]
            try:
                values.extend([words.index(str(value)) if words else value for words, value in zip(all_words, move)])
                if len(move) != len(all_words):
                    raise ValueError
            except (TypeError, ValueError, OverflowError):
                raise Misuse(f"lists {given!r}, which is no move of the description") from None
        self.library.gf_python_add_moves(listing, values.tobytes(), len(values) // len(all_words))

    def show(self, view: int) -> None:
        shown = self.own["show"]()
        if not isinstance(shown, dict):
            raise Misuse(f"returns a {type(shown).__name__} from gridfuzz_show, and not a dict")
        for name, value in shown.items():
            try:
                self.library.gf_python_show(view, str(name).encode(), *item_of(value))
            except ValueError as error:
                raise ValueError(f"gridfuzz_show gives '{name}', which {error}") from None

    def note_assert(self, holds: object, name: bytes) -> None:
        """The code goes on, as after gf_expect, unless only the assert would have ended a loop."""
        self.listener.expect(bool(holds), name)
        self.failed_asserts += not holds
        if not holds and self.failed_asserts > MOST_FAILED_ASSERTS:
            raise AssertionError(name.decode())

    def fail(self, error: BaseException) -> None:
        """Returns only if the case can end with a broken property, or does not count."""
        self.has_given_up = True
        frames = users_frames(error)
        frame = ([None] + [each for each in frames if model_imports.is_users(each.filename)])[-1]
        place = f" in {frame.name} ({os.path.basename(frame.filename)}:{frame.lineno})" if frame else ""
        if self.is_warming_up:
            return
        if self.failed_asserts:
            self.listener.expect(False, b"no exception follows an assert that fails")
        elif isinstance(error, AssertionError):
            self.listener.expect(False, encoded(model_imports.property_named((frame and frame.line or "an assert").replace("assert ", "", 1))))
        elif isinstance(error, Misuse):
            self.library.gf_python_refuse(encoded(str(error)))
        elif isinstance(error, ModuleNotFoundError):
            self.library.gf_python_refuse(encoded(f"needs a module that is neither beside it nor installed for {sys.executable}: {error}{place}"))
        elif isinstance(error, FileNotFoundError) and isinstance(error.filename, str) and os.path.exists(os.path.join(self.folder, error.filename)):
            self.library.gf_python_refuse(encoded(f"opens {error.filename}{place}, but cases run in a scratch folder; read it at import, or by a path from __file__"))
        else:
            self.die(error, place, "" if isinstance(error, RecursionError) or not frame else f" from {frame.name}")

    def die(self, error: BaseException, place: str, thrower: str) -> NoReturn:
        kind, message = type(error).__name__, " ".join(str(error).split())
        self.listener.uncaught(encoded(kind + thrower), encoded(f"{kind}{place}{': ' * bool(message)}{message}\n{traceback_of(error)}"))
        os._exit(1)

    def callback(self, name: str) -> Any:
        method, begins = getattr(self, name), name in ("start", "warm_up")

        def guarded(*arguments: Any) -> Any:
            if begins:
                self.failed_asserts, self.has_given_up = 0, False
            try:
                if not self.has_given_up:
                    return method(*arguments)
            except BaseException as error:
                self.fail(error)
            if name == "show":
                self.library.gf_python_show(arguments[0], b"exception", *item_of("the case ended early"))
            return False

        return PYFUNCTYPE(*SIGNATURES[name])(guarded)


class Call(Model):
    def __init__(self, plan: Dict[str, Any], namespace: Dict[str, Any]) -> None:
        super().__init__(plan, {})
        self.function, self.parameters = compile_call(plan, namespace)
        self.ticks: bool = plan["ticks"]

    def functions(self) -> List[str]:
        return ["start", "show"] + ["step"] * self.ticks

    def start(self, case: int) -> None:
        self.case, self.result = case, (NOTHING, 0, 0.0)
        self.names, self.arrays = self.read(case, True)
        if not self.ticks:
            self.step(None)

    def step(self, move: Any) -> None:
        lists = [(each, repr(self.names[each.name])) for each in self.arrays if not each.is_typed]
        outputs = [(each.name, self.names[each.name]) for each in self.arrays if each.is_output]
        value = self.function(*[self.names[name] for name in self.parameters])
        self.result = result_of(value, outputs, [self.names[each.name] for each in self.arrays])
        for each, before in lists:
            if repr(self.names[each.name]) != before:
                each.take_rows(self.names[each.name])

    def show(self, view: int) -> None:
        self.library.gf_python_show_call(self.case, view, *self.result)


def plain_assert(holds: object, name: bytes) -> None:
    if not holds:
        raise AssertionError(name.decode())


def load(plan: Dict[str, Any], instruments: bool) -> Model:
    """What runs at import is no part of any case, so it has no properties and no suspect lines."""
    mutation: Any = __import__("mutation") if "GRIDFUZZ_MUTATION" in os.environ else None
    vars(builtins).update({model_imports.ASSERT: plain_assert, "_gridfuzz_vary": lambda _, value: value})
    model_imports.install(instruments, mutation and mutation.add_points)
    try:
        namespace = vars(model_imports.load(plan["model"], plan["files"]))
        if plan["needs_numpy"]:
            __import__("numpy")
        model = (Call if plan["call"] else Model)(plan, namespace)
    except Exception as error:
        sys.exit(traceback_of(error) + f"It ran under {sys.executable}." * isinstance(error, ImportError))
    vars(builtins).update({model_imports.ASSERT: model.note_assert, **({"_gridfuzz_vary": mutation.vary} if mutation else {})})
    setattr(gridfuzz, "_reject", lambda why: model.listener.reject(encoded(str(why))))
    return model


def inspect(plan: Dict[str, Any]) -> None:
    functions = load(plan, False).functions()
    model_imports.add_libraries_to_snapshot(plan["library"])
    for file in model_imports.users_files:
        with open(model_imports.in_snapshot(file), "rb") as source:
            nodes = list(ast.walk(ast.parse(source.read())))
        functions += ["expect"] * any(isinstance(node, ast.Assert) for node in nodes)
        functions += ["reject"] * any("reject" in (getattr(node, "attr", ""), getattr(node, "name", "")) for node in nodes)
    functions += ["warm_up"] * any(name in sys.modules for name in COMPILERS)
    print("\0" + " ".join(dict.fromkeys(functions)), end="", flush=True)
    os._exit(0)


def host(plan: Dict[str, Any], words: List[str]) -> int:
    counts_lines = "GRIDFUZZ_COUNTS" in os.environ
    if counts_lines:
        serve = __import__("server").serve
        write_counts = __import__("count_lines").trace(lambda file: file if model_imports.is_users(file) else None)
    model = load(plan, not plan["compiled_late"])
    if counts_lines and os.environ.get("GRIDFUZZ_REUSE") == "1":
        write_counts()  # of the import, which no fork counts again
        serve(REQUESTS, REPLIES)
    symbols = {f"gridfuzz_{name}": model.callback(name) for name in model.functions() + ["warm_up"] * plan["compiled_late"]}
    # A module that is imported late takes further counters.
    used = min(model_imports.Instruments.used + 64, model_imports.MOST_COUNTERS)
    counters = Counters(ctypes.addressof(ctypes.c_char.from_buffer(model_imports.counts)), used)
    addresses = {name.encode(): ctypes.cast(function, c_void_p).value for name, function in symbols.items()}
    addresses.update({b"gridfuzz_listener": ctypes.addressof(model.listener), b"gridfuzz_counters": ctypes.addressof(counters)})
    arguments = (c_char_p * (len(words) + 1))(*map(os.fsencode, words))
    return int(model.library.gf_python_host(len(words), arguments, PYFUNCTYPE(c_void_p, c_char_p)(addresses.get)))


def main() -> None:
    os.environ.update(dict.fromkeys(THREAD_COUNTS, "1"))
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    faulthandler.enable()
    with open(sys.argv[1], encoding="utf-8") as file:
        plan = json.load(file)
    words, sys.argv = sys.argv, [plan["model"]]
    if len(words) == 2:
        inspect(plan)
    sys.exit(host(plan, words))


if __name__ == "__main__":
    main()
