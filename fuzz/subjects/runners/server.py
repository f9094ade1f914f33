"""server.py SOLUTION REQUESTS REPLIES: runs a Python solution once per case. See protocol.h.

Each case is a fork that goes on as a plain run would, through the interpreter's own exit. Nothing
is imported for it: a module that is loaded already would hide a missing import, or the user's own
module of that name.
"""

import gc
import os
import sys

SIGKILL = 9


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


def main(path: str, requests: str, replies: str) -> None:
    module = type(sys)("__main__")
    module.__file__ = os.path.join(os.getcwd(), path)
    vars(module)["__builtins__"] = sys.modules["builtins"]
    with open(path, "rb") as file:
        code = compile(file.read(), module.__file__, "exec", dont_inherit=True)
    sys.argv, sys.path[0], sys.modules["__main__"] = [path], os.getcwd(), module
    sys.setrecursionlimit(sys.getrecursionlimit() + 2)  # for the frames of this file
    serve(int(requests), int(replies))
    exec(code, vars(module))


if __name__ == "__main__":
    main(*sys.argv[1:])
