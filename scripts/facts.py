"""What the scripts and benchmarks take from the source and the build, so as not to repeat it."""

import os
import re
import shlex
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("GRIDFUZZ_BUILD", ROOT / "build")).resolve()


def sanitizer_environment(kind: str) -> dict[str, str]:
    """As gridfuzz sets it for an ENGINE, or for a WARM or PLAIN run."""
    header = (ROOT / "fuzz/runtime/protocol.h").read_text()
    options = dict(re.findall(r'#define GF_SANITIZE_(\w+) "(.*)"', header))
    parts = ["ALWAYS", kind, f"{kind}_ASAN"]
    asan = ":".join(options[part] for part in parts if part in options)
    return {"ASAN_OPTIONS": asan, "UBSAN_OPTIONS": options[kind], "DEBUGINFOD_URLS": ""}


def build_commands(target: str) -> list[list[str]]:
    """All that go into a target of the build. The last makes the target itself."""
    listing = subprocess.check_output(["ninja", "-C", str(BUILD), "-t", "commands", target], text=True)
    return [shlex.split(line) for line in listing.splitlines()]


def instruction_set_flags() -> dict[str, list[str]]:
    """By file of the core, as core/CMakeLists.txt gives them."""
    return {
        str(Path(words[-1]).relative_to(ROOT)): [word for word in words if word.startswith("-m")]
        for words in build_commands("gridfuzz_core_objects")
        if words[-1].endswith(".c")
    }
