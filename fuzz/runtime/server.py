"""server.py SOLUTION REQUESTS REPLIES COVERAGE: runs a Python solution once per case. See protocol.h.

Each case is a fork that goes on as a plain run would, through the interpreter's own exit. Nothing
is imported for it: a module that is loaded already would hide a missing import, or the user's own
module of that name.
"""

import _ast
import atexit
import gc
import os
import sys

SIGKILL = 9
COUNTS = "_gridfuzz_counts"
MOST_BLOCKS = 8192


def count_blocks(node: _ast.AST, counts: "list[int]") -> None:
    """Makes each branch and each loop's body add to a count of its own, as feedback."""
    for field in ("body", "orelse", "handlers", "finalbody"):
        block = getattr(node, field, [])
        for statement in block:
            count_blocks(statement, counts)
        if block and isinstance(node, (_ast.If, _ast.For, _ast.While)) and len(counts) < MOST_BLOCKS:
            line = "\n" * (block[0].lineno - 1) + f"{COUNTS}[{len(counts)}] += 1"
            block[:0] = getattr(compile(line, "", "exec", _ast.PyCF_ONLY_AST), "body")
            counts.append(0)


def write_counts(descriptor: int, counts: "list[int]") -> None:
    try:
        os.pwrite(descriptor, bytes([min(count, 255) for count in counts]), 0)
    except OSError:  # the solution may close what it likes
        pass


def serve(requests: int, replies: int) -> None:
    """Returns in a child that has a case to run."""
    gc.freeze()  # so that no child spends its exit on what it shares
    status = 0
    while os.write(replies, status.to_bytes(4, sys.byteorder)) and os.read(requests, 1):
        child = os.fork()
        if child == 0:
            os.setpgid(0, 0)
            return
        os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT)
        try:
            os.killpg(child, SIGKILL)  # whatever the case started ends with it
        except ProcessLookupError:
            pass
        status = os.waitpid(child, 0)[1]
    os._exit(0)


def main(path: str, requests: str, replies: str, coverage: str) -> None:
    module = type(sys)("__main__")
    module.__file__ = os.path.join(os.getcwd(), path)
    vars(module)["__builtins__"] = sys.modules["builtins"]
    with open(path, "rb") as file:
        tree = compile(file.read(), module.__file__, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    counts: "list[int]" = []
    count_blocks(tree, counts)
    code = compile(tree, module.__file__, "exec", dont_inherit=True)
    vars(sys.modules["builtins"])[COUNTS] = counts
    sys.argv, sys.path[0], sys.modules["__main__"] = [path], os.getcwd(), module
    sys.setrecursionlimit(sys.getrecursionlimit() + 2)  # for the frames of this file
    serve(int(requests), int(replies))
    atexit.register(write_counts, int(coverage), counts)
    exec(code, vars(module))


if __name__ == "__main__":
    main(*sys.argv[1:])
