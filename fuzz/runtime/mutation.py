"""mutation.py SOLUTION FOLDER REQUESTS REPLIES: serves a Python solution as any of its own mutants.

mutation.h has the layout and the numbers. The working folder is a copy of FOLDER. Without the two
descriptors, it runs one case.
"""

import ast
import mmap
import os
import sys
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any, Callable, Dict, List, Optional

import edits
import server

CONDITION, NUMBER, MASK, NAME = range(4)
POINT, CHANGE, STEPS, MOST_STEPS, REACHED_COUNT, PLACES = range(6)
AND_FOR_OR, OR_FOR_AND = 7, 8
MOST_POINTS, OUT_OF_STEPS = 131071, 3
REACHED = PLACES + MOST_POINTS
CHANGES: Dict[int, Callable[[Any], Any]] = {
    1: lambda value: value + 1, 2: lambda value: value - 1, 3: lambda value: -value, 4: lambda value: not value,
    5: lambda _: -1, 6: lambda _: 0, 9: lambda value: value << 1, 10: lambda value: value >> 1}

with open(os.environ["GRIDFUZZ_MUTATION"], "r+b") as shared:
    mutation = memoryview(mmap.mmap(shared.fileno(), 0)).cast("Q")
joined: Optional[bool] = None


def note(point: int, value: Any) -> None:
    place = point % MOST_POINTS
    while mutation[REACHED + 2 * place] not in (0, point):
        place = (place + 1) % MOST_POINTS
    if not mutation[REACHED + 2 * place]:
        mutation[REACHED + 2 * place] = point
        mutation[PLACES + mutation[REACHED_COUNT]] = place
        mutation[REACHED_COUNT] += 1
    mutation[REACHED + 2 * place + 1] |= 2 if value else 1


def take_step() -> None:
    mutation[STEPS] += 1
    if mutation[STEPS] > mutation[MOST_STEPS]:
        os._exit(OUT_OF_STEPS)


def vary(point: int, value: Any) -> Any:
    global joined
    take_step()
    change, kind = mutation[CHANGE], point & 7
    if not change and (kind == CONDITION or type(value) is int):
        note(point, value)
    elif joined is not None and kind == CONDITION:
        if point >> 24 != mutation[POINT] >> 24:
            os._exit(OUT_OF_STEPS)  # no edit of one line joins these two
        value, joined = (joined and value) if change == AND_FOR_OR else (joined or value), None
    elif change and point == mutation[POINT]:
        if change not in (AND_FOR_OR, OR_FOR_AND):
            return CHANGES[change](value)
        joined = bool(value)
        return change == OR_FOR_AND
    return value


def is_edited(point: int) -> bool:
    take_step()
    if not mutation[CHANGE]:
        note(point, True)
    return point == mutation[POINT]


class Sites(ast.NodeTransformer):
    """Passes conditions and numbers through `vary`, and lets it choose between neighbouring names."""

    def __init__(self, tree: ast.AST, path: str) -> None:
        self.key, self.serial = edits.file_key(path), 0
        bound = sorted((node.lineno, node.col_offset, node.arg if isinstance(node, ast.arg) else node.id)
                       for node in ast.walk(tree) if isinstance(node, ast.arg)
                       or isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
        self.names: List[str] = list(dict.fromkeys(name for _, _, name in bound))

    def point(self, node: ast.expr, kind: int) -> ast.expr:
        self.serial += 1
        number = self.key << 44 | node.lineno << 24 | self.serial << 3 | kind
        call = ast.Call(ast.Name("_gridfuzz_vary", ast.Load()), [ast.Constant(number), node], [])
        return ast.copy_location(call, node)

    def visit(self, node: ast.AST) -> Any:
        if type(node).__name__.startswith("Match") and not isinstance(node, ast.stmt):
            return node  # a pattern holds no calls
        self.generic_visit(node)
        if isinstance(node, (ast.If, ast.While, ast.IfExp)) and not isinstance(node.test, ast.BoolOp):
            node.test = self.point(node.test, CONDITION)
        elif isinstance(node, ast.comprehension):
            node.ifs = [each if isinstance(each, ast.BoolOp) else self.point(each, CONDITION) for each in node.ifs]
        elif isinstance(node, ast.BoolOp):
            node.values = [self.point(each, CONDITION) for each in node.values]
        elif isinstance(node, ast.Compare):
            node.comparators = [self.point(each, NUMBER) for each in node.comparators]
            return self.point(node, CONDITION)
        elif isinstance(node, ast.BinOp) and not isinstance(node.right, ast.Constant):
            node.right = self.point(node.right, MASK if isinstance(node.op, (ast.BitAnd, ast.BitOr)) else NUMBER)
        elif isinstance(node, ast.AugAssign):
            node.value = self.point(node.value, NUMBER)
        elif isinstance(node, ast.Constant) and isinstance(node.value, int):
            return self.point(node, CONDITION if isinstance(node.value, bool) else NUMBER)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in self.names:
            return self.either(node)
        return node

    def either(self, node: ast.Name) -> ast.expr:
        at = self.names.index(node.id)
        result: ast.expr = node
        for other in self.names[max(0, at - 1):at] + self.names[at + 1:at + 2]:
            test = self.point(ast.copy_location(ast.Constant(0), node), NAME)
            result = ast.copy_location(ast.IfExp(test, ast.Name(other, ast.Load()), result), node)
        return result


def add_points(tree: ast.AST, path: str) -> ast.AST:
    setattr(sys.modules["builtins"], edits.IS_EDITED, is_edited)
    points = edits.Edits(path) if "GRIDFUZZ_EDITS" in os.environ else Sites(tree, path)
    changed: ast.AST = points.visit(tree)
    return ast.fix_missing_locations(changed)


def main(path: str, folder: str, *descriptors: str) -> None:
    here = os.getcwd()
    root = here[: len(here) - len(folder.rstrip("/"))]

    def source_to_code(_: Any, source: bytes, file: str, **__: Any) -> CodeType:
        tree: Any = ast.parse(source, file)
        if file.startswith(root + "/"):
            tree = add_points(tree, file[len(root):])
        code: CodeType = compile(tree, file, "exec", dont_inherit=True)
        return code

    module = type(sys)("__main__")
    module.__file__ = os.path.normpath(os.path.join(here, path))
    with open(path, "rb") as source:
        code = source_to_code(None, source.read(), module.__file__)
    setattr(SourceFileLoader, "source_to_code", source_to_code)
    setattr(sys.modules["builtins"], "_gridfuzz_vary", vary)
    sys.argv, sys.path[0], sys.modules["__main__"] = [path], here, module
    del sys.modules["edits"], sys.modules["server"]  # the solution may have modules of these names
    sys.setrecursionlimit(sys.getrecursionlimit() + 8)  # for the frames of this file
    if descriptors:
        server.serve(*map(int, descriptors))
    exec(code, vars(module))
    if "threading" not in sys.modules:  # the interpreter's own exit costs more than a small case
        sys.stdout.flush()
        os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
