"""A scratch copy of core/, linked into the real fuzz targets. For mutate and coverage."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from facts import BUILD, ROOT, build_commands, instruction_set_flags, sanitizer_environment

SIMS = ("bomberman", "puyo", "tsu")
CALLER = "fuzz/sims/tsu/solve_core.c"  # holds the only copies of a public header's inline functions
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def build() -> None:
    if "GRIDFUZZ_BUILD" not in os.environ:
        subprocess.run([str(ROOT / "scripts/build")], check=True, stdout=sys.stderr)


def absent_backends() -> list[str]:
    """Those that this CPU cannot run."""

    def runs(name: str) -> bool:
        command = [str(BUILD / "gridfuzz"), "run", "bomberman", "--impl", name]
        return subprocess.run(command, input=b"1 1 1\n.\n", capture_output=True).returncode == 0

    backends = sorted(path.stem for path in ROOT.glob("core/puyo/batch/*.c"))
    return [name for name in backends if not runs(name)]


def link_inputs(sim: str) -> list[Path]:
    words = build_commands(f"libexec/gridfuzz/libfuzzer-asan-{sim}")[-1]
    return [BUILD / word for word in words if word.endswith((".o", ".a"))]


class ScratchCore:
    def __init__(self, folder: Path, flags: list[str]) -> None:
        self.folder = folder
        self.flags = flags
        self.instruction_sets = instruction_set_flags()
        shutil.copytree(ROOT / "core", folder / "core")
        shutil.copytree(ROOT / "fuzz/sims", folder / "fuzz/sims")
        self.instruction_sets[CALLER] = ["-Ifuzz/sims", f"-I{ROOT}/fuzz/include", f"-I{ROOT}/reference"]
        inputs = {sim: [p for p in link_inputs(sim) if not p.match("tsu/solve_core.c.o")] for sim in SIMS}
        self.harness = {sim: [p for p in inputs[sim] if "_tested_" not in str(p)] for sim in SIMS}
        self.units = [
            "core/" + str(path).rpartition("/core/")[2].removesuffix(".o")
            for path in inputs[SIMS[0]]
            if "_tested_" in str(path)
        ] + [CALLER]
        if not all(self.compile(unit) for unit in self.units):
            sys.exit("core/ does not compile")

    def compile(self, unit: str) -> bool:
        """Makes UNIT.o, and UNIT.d with the files that it read."""
        flags = self.flags + self.instruction_sets[unit] + ["-Icore", "-Icore/include", "-DGF_STREAMED_BYTES=2048"]
        command = ["clang", "-std=c11", "-w", *flags, "-MMD", "-c", unit, f"-o{unit}.o"]
        return subprocess.run(command, cwd=self.folder, capture_output=True).returncode == 0

    def files_of(self, unit: str) -> set[str]:
        words = (self.folder / f"{unit}.d").read_text().split()
        return {os.path.normpath(word) for word in words if word.startswith("core/") and word.endswith((".c", ".h"))}

    def link(self, sim: str) -> Path:
        objects = [*(f"{unit}.o" for unit in self.units), *map(str, self.harness[sim])]
        linker = ["-fuse-ld=lld"] if shutil.which("ld.lld") else []  # several times as fast
        command = ["clang", *self.flags, "-fsanitize=fuzzer", *linker, *objects, "-o", sim]
        subprocess.run(command, cwd=self.folder, check=True)
        return self.folder / sim

    def passes(self, sim: str, arguments: list[str]) -> bool:
        environment = {**os.environ, **sanitizer_environment("WARM"), "LLVM_PROFILE_FILE": f"{sim}.profraw"}
        command = [str(self.link(sim)), "-timeout=2", *arguments]
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True)
        return done.returncode == 0

    def corpus_passes(self, sim: str) -> bool:
        cases = sorted(str(case) for case in (ROOT / "corpus" / sim).glob("*.in"))
        if not cases:
            sys.exit(f"corpus/{sim} holds no case")
        return self.passes(sim, cases)
