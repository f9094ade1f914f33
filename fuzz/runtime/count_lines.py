"""count_lines.py SOLUTION FOLDER: runs a Python solution, and counts the lines of the user's files.

It appends them to the file that GRIDFUZZ_COUNTS names, as `gcov -t` prints. The working folder is a
copy of FOLDER.
"""

import atexit
import dis
import os
import signal
import sys
import threading
from types import CodeType, FrameType
from typing import Any, Callable, Dict, Iterator, Optional


def lines_of(code: CodeType) -> Iterator[int]:
    yield from (line for _, line in dis.findlinestarts(code) if line)
    for constant in code.co_consts:
        # From Python 3.14 on, annotations are code that runs only on request.
        if isinstance(constant, CodeType) and constant.co_name != "__annotate__":
            yield from lines_of(constant)


def report(file: str, runs: Dict[int, int]) -> Iterator[str]:
    with open(file, "rb") as source:
        counts = dict.fromkeys(lines_of(compile(source.read(), file, "exec", dont_inherit=True)), 0)
    return (f"{count}:{line}:\n" for line, count in {**counts, **runs}.items())


def has_untraced_children() -> bool:
    return any(f"multiprocessing.popen_{way}" in sys.modules for way in ("spawn_posix", "forkserver"))


def trace(users_path: Callable[[str], Optional[str]]) -> Callable[[], None]:
    """From now until the process ends. `users_path` gives a file's own path, if it is the user's.

    Returns a function that writes the counts so far.
    """
    files: Dict[str, Dict[int, int]] = {}
    out = os.environ["GRIDFUZZ_COUNTS"]

    def on_call(frame: FrameType, *_: Any) -> Any:
        if not users_path(frame.f_code.co_filename):
            return None
        runs = files.setdefault(frame.f_code.co_filename, {})

        def on_line(frame: FrameType, event: str, _: Any) -> Any:
            if event == "line":
                runs[frame.f_lineno] = runs.get(frame.f_lineno, 0) + 1
            return on_line

        return on_line

    def write() -> None:
        if has_untraced_children():  # whose lines would be listed as not run
            return
        with open(out, "a", errors="surrogateescape") as counts:
            for file, runs in list(files.items()):
                counts.write(f"-:0:Source:{users_path(file)}\n" + "".join(report(file, runs)))

    def leave(code: int, *_: Any, at_once: Any = os._exit) -> None:
        write()
        at_once(code)

    def begin_child() -> None:
        for runs in files.values():
            runs.clear()
        signal.signal(signal.SIGTERM, leave)  # which is how a pool ends its workers

    atexit.register(write)
    os.register_at_fork(after_in_child=begin_child)
    os._exit = leave  # type: ignore[assignment]
    threading.settrace(on_call)
    sys.settrace(on_call)
    return write


def main(path: str, folder: str) -> None:
    here = os.getcwd()
    root = here[: len(here) - len(folder.rstrip("/"))]
    module = type(sys)("__main__")
    module.__file__ = os.path.normpath(os.path.join(here, path))
    with open(path, "rb") as source:
        code = compile(source.read(), module.__file__, "exec", dont_inherit=True)
    sys.argv, sys.path[0], sys.modules["__main__"] = [path], here, module
    sys.setrecursionlimit(sys.getrecursionlimit() + 8)  # for the frames of this file
    trace(lambda file: file[len(root):] if file.startswith(root + "/") else None)
    exec(code, vars(module))


if __name__ == "__main__":
    main(*sys.argv[1:])
