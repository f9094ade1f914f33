"""Runs a Python solution once per case, each time in a fresh fork of a warm interpreter.

protocol.h describes the protocol.
"""

import atexit
import gc
import os
import signal
import struct
import sys
import threading
import traceback
import types

# Loaded once here, if the solution names them, so that no case pays for it. Not random: every fork
# would draw the same numbers.
COMMON_MODULES = (
    "array bisect collections copy dataclasses functools heapq itertools math numpy operator "
    "pprint queue re string typing"
).split()


def compile_solution(path: str) -> types.CodeType:
    with open(path, "rb") as file:
        source = file.read()
    for name in COMMON_MODULES:
        if name.encode() in source.replace(b",", b" ").split():
            try:
                __import__(name)
            except ImportError:
                pass
    code: types.CodeType = compile(source, path, "exec", dont_inherit=True)
    return code


def prepare(path: str) -> None:
    """Checks the syntax, and writes down which interpreter this really is."""
    try:
        compile_solution(path)
    except (SyntaxError, ValueError) as error:
        sys.exit("".join(traceback.format_exception_only(type(error), error)).rstrip())
    with open("interpreter", "w", encoding="utf-8") as file:
        file.write(sys.executable)


def run_solution(code: types.CodeType, path: str) -> int:
    module = types.ModuleType("__main__")
    module.__file__ = path
    sys.modules["__main__"] = module
    status = 0
    try:
        exec(code, module.__dict__)
    except SystemExit as request:
        status = request.code if isinstance(request.code, int) else int(request.code is not None)
    except BaseException:
        traceback.print_exc()
        status = 1
    # What the interpreter does as it exits, without its slow teardown.
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()
    atexit._run_exitfuncs()
    for stream in (*module.__dict__.values(), sys.stdout, sys.__stdout__, sys.stderr):
        if isinstance(stream, type(sys.__stderr__)) and not stream.closed and stream.writable():
            stream.flush()
    return status


def serve(path: str) -> None:
    requests, replies = map(int, sys.argv[3:])
    code = compile_solution(path)
    sys.argv = [path]
    sys.path[0] = os.path.dirname(path)
    gc.freeze()
    status = 0
    while os.write(replies, struct.pack("i", status)) and os.read(requests, 1):
        child = os.fork()
        if child == 0:
            try:
                os.setpgid(0, 0)
                os._exit(run_solution(code, path) & 0xFF)
            finally:
                os._exit(1)
        os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT)
        try:
            os.killpg(child, signal.SIGKILL)  # whatever the case started ends with it
        except ProcessLookupError:
            pass
        status = os.waitpid(child, 0)[1]


if __name__ == "__main__":
    {"prepare": prepare, "serve": serve}[sys.argv[1]](sys.argv[2])
