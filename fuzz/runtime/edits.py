"""edits.py FILES OVERLAY LIST: lists the faults that `score` can plant in the Python files of a snapshot.

LIST has the form that executors/build/edits.h describes. mutation.py makes the edits.
"""

import ast
import copy
import os
import sys
from pathlib import Path
from typing import Any, Dict, List, Tuple

IS_EDITED, EDIT = "_gridfuzz_is_edited", 5
SYMBOLS = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**",
    ast.LShift: "<<", ast.RShift: ">>", ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.And: "and", ast.Or: "or",
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!=", ast.In: "in",
    ast.NotIn: "not in", ast.Is: "is", ast.IsNot: "is not", ast.USub: "-", ast.Invert: "~"}
SWAPS: List[Tuple[type, type]] = [
    (ast.Add, ast.Sub), (ast.LShift, ast.RShift), (ast.BitAnd, ast.BitOr), (ast.And, ast.Or), (ast.Lt, ast.LtE),
    (ast.Gt, ast.GtE), (ast.Eq, ast.NotEq), (ast.In, ast.NotIn), (ast.Is, ast.IsNot)]
OTHERS: Dict[type, Any] = {
    **dict(SWAPS), **{b: a for a, b in SWAPS}, ast.Mult: ast.Add, ast.Div: ast.Mult, ast.FloorDiv: ast.Mult,
    ast.Mod: ast.FloorDiv, ast.Pow: ast.Mult, ast.BitXor: ast.BitOr}


def file_key(path: str) -> int:
    key = 0
    for byte in os.fsencode(path):
        key = (key * 257 + byte) % (2**19 - 1)
    return key


def with_other_operators(node: Any) -> List[Tuple[ast.AST, str]]:
    variants = []
    for place, operator in enumerate(node.ops if isinstance(node, ast.Compare) else [node.op]):
        other = OTHERS.get(type(operator))
        if other:
            variant = copy.deepcopy(node)
            if isinstance(node, ast.Compare):
                variant.ops[place] = other()
            else:
                variant.op = other()
            equals = "=" * isinstance(node, ast.AugAssign)
            which = f" in comparison {place + 1}" * (len(getattr(node, "ops", ())) > 1)
            variants.append((variant, f"{SYMBOLS[type(operator)]}{equals} becomes {SYMBOLS[other]}{equals}{which}"))
    return variants


def variants_of(node: ast.AST, is_test: bool) -> List[Tuple[ast.AST, str]]:
    """What may take its place, and that in words."""
    variants: List[Tuple[ast.AST, str]] = []
    if isinstance(node, (ast.BinOp, ast.BoolOp, ast.Compare, ast.AugAssign)):
        variants += with_other_operators(node)
    elif isinstance(node, ast.UnaryOp) and type(node.op) in SYMBOLS:
        variants.append((copy.deepcopy(node.operand), f"{SYMBOLS[type(node.op)]} is dropped"))
    elif isinstance(node, ast.Constant) and isinstance(node.value, (int, float)):
        value = not node.value if isinstance(node.value, bool) else node.value + 1
        return [(ast.Constant(value), f"{node.value} becomes {value}")]
    elif isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("min", "max"):
        name = getattr(node.func, "id")
        other = ast.Name("max" if name == "min" else "min", ast.Load())
        variants.append((ast.Call(other, *copy.deepcopy((node.args, node.keywords))), f"{name} becomes {other.id}"))
    if is_test and not isinstance(node, ast.BoolOp):
        variants += [(ast.Constant(value), f"the test is always {str(value).lower()}") for value in (True, False)]
    # Without its only assignment, a name would merely be unbound.
    assigns = isinstance(node, ast.AugAssign) or isinstance(node, ast.Assign) and all(
        isinstance(target, (ast.Subscript, ast.Attribute)) for target in node.targets)
    if assigns or isinstance(node, (ast.Break, ast.Continue)) or isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        variants.append((ast.Pass(), "the statement is dropped"))
    return variants


class Edits(ast.NodeTransformer):
    """Turns a node into a choice between it and each of its variants. Only one edit is made at a time, so those have none."""

    def __init__(self, path: str) -> None:
        self.path, self.key, self.function = path, file_key(path), 0
        self.tests: List[ast.AST] = []
        self.listed: List[Tuple[int, int, int, int, str, str]] = []

    def visit(self, node: Any) -> Any:
        is_pattern = type(node).__name__.startswith("Match") and not isinstance(node, ast.stmt)
        is_guard = isinstance(node, ast.If) and getattr(getattr(node.test, "left", None), "id", "") == "__name__"
        if is_guard or is_pattern or isinstance(node, (ast.Assert, ast.arg)):
            return node
        is_test, outer = any(node is test for test in self.tests), self.function
        variants = variants_of(node, is_test)
        if isinstance(node, (ast.If, ast.While, ast.IfExp)):
            self.tests.append(node.test)
        self.tests += node.ifs if isinstance(node, ast.comprehension) else []
        self.tests += node.values if isinstance(node, ast.BoolOp) and is_test else []
        self.function = node.lineno if isinstance(node, ast.FunctionDef) else outer
        result: Any = self.generic_visit(node)
        self.function = outer
        for variant, change in variants:
            point = self.key << 44 | node.lineno << 24 | len(self.listed) << 3 | EDIT
            self.listed.append((point, node.lineno, node.col_offset + 1, self.key << 20 | outer, change, self.path))
            test = ast.Call(ast.Name(IS_EDITED, ast.Load()), [ast.Constant(point)], [])
            edited: Any = ast.copy_location(variant, node)
            choice = ast.If(test, [edited], [result]) if isinstance(node, ast.stmt) else ast.IfExp(test, edited, result)
            result = ast.copy_location(choice, node)
        return result


def main(files: str, overlay: str, out: str) -> None:
    with open(out, "wb") as stream:
        for file in sorted(Path(files).rglob("*.py")):
            edits = Edits("/" + str(file.relative_to(files)))
            converted = Path(overlay + edits.path)
            edits.visit(ast.parse((converted if converted.exists() else file).read_bytes()))
            stream.writelines(os.fsencode(str(field)) + b"\0" for edit in edits.listed for field in edit)


if __name__ == "__main__":
    main(*sys.argv[1:])
