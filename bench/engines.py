"""What the benchmarks share: building, and running a fuzz target by itself under either engine."""

import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "scripts"))
import facts

ROOT, BUILD = facts.ROOT, facts.BUILD
ENGINES = ("libfuzzer", "afl")
SANITIZERS = facts.sanitizer_environment("ENGINE")
AFL_SWITCHES = (
    "AFL_NO_UI AFL_NO_AFFINITY AFL_SKIP_CPUFREQ AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES "
    "AFL_BENCH_UNTIL_CRASH AFL_FAST_CAL"
).split()
LONGEST_TEXT = 67000


@dataclass
class Run:
    found: bool
    cases: int
    seconds: float


def build(*targets: str) -> None:
    """Brings the targets up to date, unless GRIDFUZZ_BUILD names a build to use as it is."""
    if "GRIDFUZZ_BUILD" not in os.environ:
        subprocess.run([str(ROOT / "scripts/build"), *targets], check=True, stdout=sys.stderr)


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def libfuzzer_command(target: Path, seed: int, seconds: int, blind: bool) -> list[str]:
    tuning = ["-len_control=100"] if blind else ["-mutate_depth=2", "-reduce_inputs=0"]
    limits = [f"-max_total_time={seconds}", f"-max_len={LONGEST_TEXT}"]
    return [str(target), f"-seed={seed}", "-print_final_stats=1", *limits, *tuning]


def afl_command(target: Path, seed: int, seconds: int, folder: Path) -> list[str]:
    # AFL++ cannot start from nothing. One byte is the smallest case of any simulation.
    (folder / "seeds").mkdir()
    (folder / "seeds/least").write_text("\n")
    limits = ["-m", "none", "-t5000", f"-V{seconds}", f"-G{LONGEST_TEXT}"]
    return ["afl-fuzz", "-i", "seeds", "-o", "afl", f"-s{seed}", *limits, "--", str(target)]


def fuzz(target: Path, seed: int, seconds: int, settings: dict[str, str]) -> Run:
    """Runs libexec/PROGRAM/ENGINE-BUILD-SIM from an empty corpus, until it fails or time is up."""
    engine, _, sim = target.name.split("-")
    blind = "GRIDFUZZ_BLIND" in settings
    environment = {**os.environ, **SANITIZERS, **settings, "GRIDFUZZ_SIM": sim}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if engine == "libfuzzer":
            command = libfuzzer_command(target, seed, seconds, blind)
        else:
            command = afl_command(target, seed, seconds, folder)
            environment |= dict.fromkeys(AFL_SWITCHES, "1")
        if engine == "afl" and not blind:
            (folder / "mutator.so").symlink_to(target.parent / "afl-mutator.so")
            environment["AFL_CUSTOM_MUTATOR_LIBRARY"] = "./mutator.so"
            environment |= dict.fromkeys(["AFL_CUSTOM_MUTATOR_ONLY", "AFL_DISABLE_TRIM"], "1")
        began = time.monotonic()
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
        taken = time.monotonic() - began
        return read_outcome(folder, (done.stdout + done.stderr).decode(errors="replace"), taken)


def read_outcome(folder: Path, log: str, seconds: float) -> Run:
    if "results in a crash" in log:  # AFL++ stops at a fault that even its seed shows
        return Run(True, 1, seconds)
    for crash in sorted(folder.glob("afl/default/crashes/id*")):
        return Run(True, int(re.findall(r"execs:(\d+)", crash.name)[0]), seconds)
    for statistics in folder.glob("afl/default/fuzzer_stats"):
        log = statistics.read_text()
    counts = re.findall(r"(?:number_of_executed_units|execs_done) *: (\d+)", log)
    if not counts:
        sys.exit(f"the engine did not run:\n{log[-2000:]}")
    return Run(any(folder.glob("crash-*")), int(counts[0]), seconds)
