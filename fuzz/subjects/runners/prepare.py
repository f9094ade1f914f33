"""prepare.py COPY ORIGINAL: checks a solution's syntax, and says what it needs.

It prints a NUL, and then, each ended by a NUL, the real interpreter, since python3 may be a shim,
and the modules beside ORIGINAL that the solution imports.
"""

import contextlib
import importlib.util
import modulefinder
import os
import sys
import traceback
import warnings


def main(copy: str, original: str) -> None:
    warnings.simplefilter("ignore")
    with open(copy, "rb") as file:
        source = file.read()
    try:
        importlib.util.decode_source(source)  # as a run does; compile() lets a comment pass
        compile(source, original, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        sys.exit("".join(traceback.format_exception_only(type(error), error)).rstrip())
    finder = modulefinder.ModuleFinder([os.path.dirname(original)])
    with contextlib.suppress(Exception):  # what it misses is found when a run asks for it
        finder.run_script(copy)
    files = [getattr(module, "__file__") for name, module in finder.modules.items() if name != "__main__"]
    words = ["", sys.executable, *filter(None, files)]
    sys.stdout.buffer.write(b"".join(os.fsencode(word) + b"\0" for word in words))


if __name__ == "__main__":
    main(*sys.argv[1:])
