"""count_lines.py SOLUTION FOLDER: runs a Python solution, and counts the lines of the user's files.

It appends them to the file that GRIDFUZZ_COUNTS names, as `gcov -t -b -c` prints. A jump from one
line to another is a branch of the first. The working folder is a copy of FOLDER.
"""

import atexit
import dis
import os
import sys
import threading
from types import CodeType, FrameType
from typing import Any, Dict, Iterator, Tuple

Jumps = Dict[Tuple[int, int], int]


def lines_of(code: CodeType) -> Iterator[int]:
    yield from (line for _, line in dis.findlinestarts(code) if line)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from lines_of(constant)


def report(file: str, jumps: Jumps) -> Iterator[str]:
    with open(file, "rb") as source:
        counts = dict.fromkeys(lines_of(compile(source.read(), file, "exec", dont_inherit=True)), 0)
    for (_, line), count in jumps.items():
        counts[line] = counts.get(line, 0) + count
    for line in sorted(counts):
        yield f"{counts[line] or '#####'}:{line}:\n"
        yield from (f"branch {to} taken {count}\n" for (start, to), count in jumps.items() if start == line)


def main(path: str, folder: str) -> None:
    files: Dict[str, Jumps] = {}
    here, out = os.getcwd(), os.environ["GRIDFUZZ_COUNTS"]
    root = here[: len(here) - len(folder.rstrip("/"))]

    def on_call(frame: FrameType, *_: Any) -> Any:
        if not frame.f_code.co_filename.startswith(root + "/"):
            return None
        jumps, last = files.setdefault(frame.f_code.co_filename, {}), 0

        def on_line(frame: FrameType, event: str, _: Any) -> Any:
            nonlocal last
            if event == "line":
                jump, last = (last, frame.f_lineno), frame.f_lineno
                jumps[jump] = jumps.get(jump, 0) + 1
            return on_line

        return on_line

    def write() -> None:
        with open(out, "a", errors="surrogateescape") as counts:
            for file, jumps in files.items():
                counts.write(f"-:0:Source:{file[len(root):]}\n" + "".join(report(file, jumps)))

    module = type(sys)("__main__")
    module.__file__ = os.path.normpath(os.path.join(here, path))
    with open(path, "rb") as source:
        code = compile(source.read(), module.__file__, "exec", dont_inherit=True)
    sys.argv, sys.path[0], sys.modules["__main__"] = [path], here, module
    sys.setrecursionlimit(sys.getrecursionlimit() + 8)  # for the frames of this file
    atexit.register(write)
    threading.settrace(on_call)
    sys.settrace(on_call)
    exec(code, vars(module))


if __name__ == "__main__":
    main(*sys.argv[1:])
