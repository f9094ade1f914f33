"""server.py SOLUTION REQUESTS REPLIES COVERAGE: runs a Python solution once per case. See protocol.h.

Each case is a fork that goes on as a plain run would. Only
what the solution itself imports is loaded before that: any other module would hide a missing import,
or the user's own module of that name.
"""

import _ast
import atexit
import gc
import os
import sys

SIGKILL = 9
COUNTS, MOST_COUNTERS = "_gridfuzz_counts", 8192
MOST_BLOCKS = 8192
NOISY = "this", "antigravity", "__hello__"
IMPORTS_GO_BY = {"path", "environ", "modules", "putenv", "chdir", "meta_path", "stdout", "stderr"}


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


def is_installed(name: str) -> bool:
    """The user's own modules have state and side effects, which each case must get anew."""
    top = name.split(".")[0]
    if top in sys.modules or top in sys.builtin_module_names:
        return True
    spec = sys.modules["_frozen_importlib"]._find_spec(top, None)
    origin = spec and spec.origin or ""
    return top not in NOISY and (origin == "frozen" or origin.startswith(os.path.dirname(os.__file__) + "/") or "-packages/" in origin)


def import_ahead(tree: _ast.Module) -> None:
    """Its own imports at the top level, up to the first statement that may change what they do."""
    for statement in tree.body:
        code = compile(_ast.Module([statement], []), "", "exec", dont_inherit=True)
        if not isinstance(statement, (_ast.Import, _ast.ImportFrom)):
            if IMPORTS_GO_BY & set(code.co_names):
                return
            continue
        names = [getattr(statement, "module")] if isinstance(statement, _ast.ImportFrom) else [alias.name for alias in statement.names]
        try:
            if not all(map(is_installed, names)):
                return
            exec(code, {})
        except Exception:  # a run will tell
            return


def write_counts(descriptor: int, counts: "list[int]") -> None:
    try:
        os.pwrite(descriptor, b"".join([min(count, 0xFFFFFFFF).to_bytes(4, sys.byteorder) for count in counts[:MOST_COUNTERS]]), 0)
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


def end_quickly(names: "dict[str, object]") -> None:
    """What a lone module can see of the interpreter's exit, which costs more than a small case."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush(sys.stdout, sys.stderr)
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    names.clear()
    gc.collect()
    flush(sys.stdout, sys.stderr)
    os._exit(0)


def flush(*streams: "object") -> None:
    for stream in streams:
        if stream is not None and not getattr(stream, "closed", False):
            getattr(stream, "flush")()


def main(path: str, requests: str, replies: str, coverage: str) -> None:
    module = type(sys)("__main__")
    module.__file__ = os.path.join(os.getcwd(), path)
    vars(module)["__builtins__"] = sys.modules["builtins"]
    with open(path, "rb") as file:
        source = file.read()
    tree = compile(source, module.__file__, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    counts: "list[int]" = []
    count_blocks(tree, counts)
    code = compile(tree, module.__file__, "exec", dont_inherit=True)
    vars(sys.modules["builtins"])[COUNTS] = counts
    sys.argv, sys.path[0], sys.modules["__main__"] = [path], os.getcwd(), module
    sys.setrecursionlimit(sys.getrecursionlimit() + 2)  # for the frames of this file
    import_ahead(tree)
    modules = len(sys.modules)
    serve(int(requests), int(replies))
    atexit.register(write_counts, int(coverage), counts)
    try:
        exec(code, vars(module))
    except SystemExit as ending:
        if ending.code not in (None, 0):
            raise
    has_finalizers = b"__del__" in source or b"yield" in source and (b"finally" in source or b"with" in source or b"except" in source)
    if len(sys.modules) == modules and not has_finalizers:  # a module of the user's may have some too
        end_quickly(vars(module))
    vars(module)[COUNTS] = counts  # the builtins are put back before finalizers run
    gc.unfreeze()  # or its globals, which are in a cycle, would never be finalized


if __name__ == "__main__":
    main(*sys.argv[1:])
