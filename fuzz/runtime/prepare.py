"""prepare.py COPY ORIGINAL: checks a solution's syntax, and says what it needs.

It prints a NUL, and then, each ended by a NUL, the real interpreter, since python3 may be a shim,
"model" or "program", and the modules beside ORIGINAL that the solution imports.
"""

import ast
import contextlib
import importlib.util
import os
import sys
import traceback
import warnings
from typing import Iterator, Set
from pathlib import Path


def candidates(node: ast.AST, file: Path, root: Path) -> Iterator[Path]:
    """Each file that an import statement could load."""
    if not isinstance(node, (ast.Import, ast.ImportFrom)):
        return
    for alias in node.names:
        stem, name = root, alias.name
        if isinstance(node, ast.ImportFrom):
            stem = file.parents[node.level - 1] if node.level else root
            name = f"{node.module or ''}.{name}"
        for part in filter(None, name.split(".")):
            stem /= part
            yield from (stem / "__init__.py", stem.with_suffix(".py"))


def add_imports(found: Set[Path], source: bytes, file: Path, root: Path) -> None:
    """Not by modulefinder, which stops at a package without an __init__.py."""
    with contextlib.suppress(SyntaxError, ValueError, IndexError, RecursionError):  # a run will tell
        for node in ast.walk(ast.parse(source)):
            for module in candidates(node, file, root):
                if module not in found and module.is_file():
                    found.add(module)
                    add_imports(found, module.read_bytes(), module, root)


def main(copy: str, original: Path) -> None:
    warnings.simplefilter("ignore")
    source = Path(copy).read_bytes()
    try:
        importlib.util.decode_source(source)  # as a run does; compile() lets a comment pass
        code = compile(source, original, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        sys.exit("".join(traceback.format_exception_only(type(error), error)).rstrip())
    found: Set[Path] = set()
    add_imports(found, source, original, original.parent)
    words = ["", sys.executable, "model" if "gridfuzz_start" in code.co_names else "program", *map(str, found)]
    sys.stdout.buffer.write(b"".join(os.fsencode(word) + b"\0" for word in words))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
