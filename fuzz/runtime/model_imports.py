"""Imports a model: the user's files come from the run's snapshot, and count their branches and asserts."""

import ast
import importlib.util
import os
import shutil
import sys
from importlib.machinery import SourceFileLoader
from types import CodeType, ModuleType
from typing import Any, Callable, Dict, List, Optional

COUNTS, ASSERT = "_gridfuzz_counts", "_gridfuzz_assert"
MOST_COUNTERS = 8192
# Two sides share 64 properties, and gridfuzz has some of its own.
MOST_PROPERTIES, LONGEST_PROPERTY, OTHER_ASSERTS = 24, 120, "other asserts"
SNAPSHOT = os.environ.get("GRIDFUZZ_SNAPSHOT", "")
OURS = os.path.dirname(os.path.abspath(__file__))

counts = memoryview(bytearray(4 * MOST_COUNTERS)).cast("I")
properties: Dict[str, None] = {}
users_files: List[str] = []


def is_users(file: str) -> bool:
    return (file.startswith("/") and os.path.dirname(file) != OURS and not file.startswith(os.path.dirname(os.__file__) + "/")
            and "/site-packages/" not in file and "/dist-packages/" not in file)


def in_snapshot(file: str) -> str:
    """The first copy stands."""
    copy = SNAPSHOT + os.path.normpath(file)
    if not os.path.exists(copy):
        os.makedirs(os.path.dirname(copy), exist_ok=True)
        draft = f"{os.path.dirname(copy)}/.draft-{os.getpid()}"
        shutil.copyfile(file, draft)
        os.replace(draft, copy)
    return copy


def property_named(text: str) -> str:
    name = " ".join(text.split()).encode(errors="replace")[:LONGEST_PROPERTY].decode(errors="ignore")
    if len(properties) < MOST_PROPERTIES:
        properties[name] = None
    return name if name in properties else OTHER_ASSERTS


def catches_asserts(node: ast.AST) -> bool:
    if isinstance(node, ast.ExceptHandler):
        return not node.type or any(getattr(each, "id", "") in ("Exception", "BaseException") for each in ast.walk(node.type))
    return getattr(node, "id", "") == "AssertionError"


class Instruments(ast.NodeTransformer):
    """Gives each branch a counter, and unless an assert may be caught, counts each as a property."""

    used = 0
    may_be_caught = False  # by any file so far, and an importer comes before its imports

    def __init__(self, source: str, tree: ast.AST) -> None:
        self.source = source
        Instruments.may_be_caught |= any(map(catches_asserts, ast.walk(tree)))

    def counter(self, place: ast.stmt) -> ast.stmt:
        at = Instruments.used % MOST_COUNTERS
        Instruments.used += 1
        statement = ast.parse(f"{COUNTS}[{at}] += 1").body[0]
        for node in ast.walk(statement):
            ast.copy_location(node, place)
        return statement

    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        if isinstance(node, ast.Assert) and not self.may_be_caught:
            is_named = isinstance(node.msg, ast.Constant) and isinstance(node.msg.value, str)
            name = property_named(getattr(node.msg, "value") if is_named else ast.get_source_segment(self.source, node.test) or "")
            call = ast.Call(ast.Name(ASSERT, ast.Load()), [node.test, ast.Constant(name.encode())], [])
            return ast.copy_location(ast.Expr(call), node)
        if isinstance(node, (ast.If, ast.For, ast.While, ast.ExceptHandler)) or type(node).__name__ == "match_case":
            for block in getattr(node, "body"), getattr(node, "orelse", []):
                block[:0] = [self.counter(first) for first in block[:1]]
        return node


def install(instruments: bool, more: Optional[Callable[[ast.AST, str], ast.AST]]) -> None:
    """`more` changes the tree of a file first."""
    usual = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> Optional[CodeType]:
        file = os.path.abspath(loader.get_filename(name))
        if not is_users(file):
            return usual(loader, name)
        users_files.append(file)
        with open(in_snapshot(file), "rb") as stream:
            source = importlib.util.decode_source(stream.read())
        tree: Any = ast.parse(source, file)
        if instruments:
            tree = ast.fix_missing_locations(Instruments(source, tree).visit(more(tree, file) if more else tree))
        code: CodeType = compile(tree, file, "exec", dont_inherit=True)
        return code

    vars(sys.modules["builtins"])[COUNTS] = counts
    setattr(SourceFileLoader, "get_code", get_code)


def load(model: str, files: List[str]) -> ModuleType:
    """In its own folder, where its data lies. Our modules but one are put out of its way."""
    for name, module in list(sys.modules.items()):
        if os.path.dirname(getattr(module, "__file__", None) or "") == OURS and name not in ("gridfuzz", "__main__"):
            del sys.modules[name]
    sys.path[:1] = dict.fromkeys(os.path.dirname(file) for file in (model, *files))
    name = os.path.splitext(os.path.basename(model))[0]
    folder = os.path.dirname(model)
    while os.path.isfile(f"{folder}/__init__.py"):  # so that its relative imports work
        folder, package = os.path.split(folder)
        name = f"{package}.{name}"
    sys.path += [folder] * (folder not in sys.path)
    spec = importlib.util.spec_from_loader(name, SourceFileLoader(name, model))
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(name, module)
    here = os.getcwd()
    os.chdir(os.path.dirname(model))
    spec.loader.exec_module(module)
    os.chdir(here)
    return module


def add_libraries_to_snapshot(ours: str) -> None:
    """So that a finding can tell when an extension has been built anew."""
    with open("/proc/self/maps", errors="surrogateescape") as maps:
        files = {line[line.find("/"):].rstrip("\n") for line in maps if " r-x" in line and "/" in line}
    for file in files - {os.path.realpath(ours)}:
        if is_users(file) and os.path.isfile(file) and not file.startswith(("/usr/lib", "/lib", sys.base_prefix + "/lib", sys.base_prefix + "/bin")):
            in_snapshot(file)
