"""Each misbehaviour, in each kind of code, under each command. The code is in tests/misbehaving.

By default, `check` and `fuzz` share the table like the squares of a chessboard, and so do `replay` and `repro`.
Under scripts/test-long, each takes all of it.
"""

import json
import os
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import BUILD, CACHE, GRIDFUZZ, IS_LONG_RUN, PATIENCE, ROOT, Case

CODE = ROOT / "tests/misbehaving"
DESCRIPTION = CODE / "marks.json"
OWN = BUILD / "tests/misbehaving"
# Of three marks in one row, and of none in two.
CASES = {"three.in": "1 3\n###\n", "even.in": "2 1\n.\n.\n"}
PICTURE = "1 1 2\n7\n"
GAME = "O..\n...\n...\n1\n1 1\n"

# The kind of each finding, and whose it is.
MISBEHAVIOURS = {
    "none": set(),
    "wrong answer": {("mismatch", "subject")},
    "crash": {("crash", "subject")},
    "endless loop": {("hang", "subject")},
    "sleep": {("hang", "subject")},
    "slow set-up": {("mismatch", "subject")},  # which is all that is wrong with it
    "rare failure": {("flaky", "subject")},
    "frequent crash": {("crash", "subject"), ("mismatch", "subject")},
    "fault in the reference": {("sanitizer", "reference")},
}
OF_GAMES = {
    "none": set(),
    "missing move": {("mismatch", "subject")},
    "extra move": {("mismatch", "subject")},
    "wrong name": {("mismatch", "subject")},
    "rejects a legal start": {("mismatch", "subject")},
    "bad undo": {("property", "subject")},
    "broken property": {("property", "subject")},
    "broken property of the reference": {("property", "reference")},
}
OF_CALLS = {
    "none": set(),
    "wrong answer": {("mismatch", "subject")},
    "padding": {("property", "subject")},
    "crash": {("crash", "subject")},
}


def program(source):
    return GRIDFUZZ, [DESCRIPTION, f"--source={CODE / source}", f"--reference={CODE / 'program_reference.c'}"]


# The program that tests it, and the words that name it. A program has no set-up apart from its cases.
KINDS = {
    "C program": program("program.c"),
    "Python program": program("program.py"),
    "model": (GRIDFUZZ, [DESCRIPTION]),
    "Python model": (GRIDFUZZ, [DESCRIPTION, f"--link={CODE / 'model.py'}"]),
    "Rust model": (GRIDFUZZ, [DESCRIPTION, f"--link={CODE / 'model.rs'}"]),
    "simulation in C": (OWN / "misbehaving", ["marks"]),
    "game": (GRIDFUZZ, [CODE / "game.json"]),
    "call": (GRIDFUZZ, [CODE / "kernel.json"]),
}


class Cell:
    """One misbehaviour of one kind of code, in a folder of its own."""

    def __init__(self, test, kind, misbehaviour):
        self.here = Path(tempfile.mkdtemp(dir=test.here))
        self.program, self.words = KINDS[kind]
        self.env = {**test.env, "MISBEHAVIOUR": misbehaviour, "ONCE": str(self.here / "once")}
        self.env["GRIDFUZZ_NO_MSAN"] = "1" * (kind in ("game", "call") and misbehaviour != "none")  # the other model has met it
        for name, text in CASES.items():
            (self.here / name).write_text({"game": GAME, "call": PICTURE}.get(kind, text))

    def call(self, *command):
        return subprocess.run([str(word) for word in command], cwd=self.here, env=self.env, capture_output=True, text=True, timeout=PATIENCE)

    def run(self, command, *more):
        """Returns the exit code, and the findings."""
        done = self.call(self.program, command, *self.words, *more, "--timeout=0.2s", "--json")
        return (done.returncode, json.loads(done.stdout)["findings"]) if done.stdout else (done.returncode, done.stderr)


class Misbehaviours(Case):
    wants_msan = True

    def holds(self, act, kinds=KINDS, first_only=False, squares=None):
        """`act` takes a cell and its number, and returns what Cell.run does. `squares` is 0 or 1 for half the table."""
        is_whole = squares is None or IS_LONG_RUN
        table = [(kind, name) for row, kind in enumerate(kinds)
                 for column, name in enumerate({"game": OF_GAMES, "call": OF_CALLS}.get(kind, MISBEHAVIOURS))
                 if (is_whole or (row + column) % 2 == squares) and not ("program" in kind and name == "slow set-up")]
        if not shutil.which("rustc") and "GRIDFUZZ_SKIP_NOTHING" not in os.environ:
            table = [cell for cell in table if "Rust" not in cell[0]]  # test_rust names what is missing
        with ThreadPoolExecutor(3) as pool:  # many of them wait
            results = list(pool.map(act, [Cell(self, *cell) for cell in table], range(len(table))))
        for (kind, name), (code, findings) in zip(table, results):
            with self.subTest(kind=kind, misbehaviour=name):
                expected = (MISBEHAVIOURS | OF_GAMES | OF_CALLS)[name]
                self.assertEqual(code, int(bool(expected)), findings)
                found = {(finding["kind"], finding["role"]) for finding in findings}
                if first_only and len(expected) > 1:
                    self.assertTrue(len(found) == 1 and found < expected, findings)
                else:
                    self.assertEqual(found, expected, findings)

    def test_check(self):
        self.holds(lambda cell, _: cell.run("check", "--cases=100", "--seed=1", "--jobs=1"), first_only=True, squares=0)

    def test_fuzz(self):
        """The engines take turns, so each meets every kind of code."""

        def fuzz(cell, number):
            if cell.env["MISBEHAVIOUR"] == "frequent crash":  # so that a few cases will do
                self.write(cell.here / "corpus/marks/even.in", CASES["even.in"])
            return cell.run("fuzz", "--time=1s", "--seed=1", "--jobs=1", f"--engine={('libfuzzer', 'afl')[number % 2]}")

        self.holds(fuzz, squares=1)

    def test_replay(self):
        self.holds(lambda cell, _: cell.run("replay", *CASES), squares=1)

    def test_repro(self):
        self.holds(lambda cell, _: cell.run("repro", "three.in"), first_only=True, squares=0)

    def holds_alone(self, kind, target):
        """Such a target only aborts. Its crash file is for `repro` to judge."""

        def fuzz(cell, _):
            if cell.call(target, "-seed=1", "-runs=2000", "-timeout=1", "-detect_leaks=0", "-exact_artifact_path=found").returncode == 0:
                return 0, []
            (cell.here / "once").unlink(missing_ok=True)
            return cell.run("repro", "--raw", "found")

        self.holds(fuzz, [kind], first_only=True)

    def test_a_simulations_own_target(self):
        self.holds_alone("simulation in C", OWN / "libexec/misbehaving/libfuzzer-asan-marks")

    def test_the_standalone_target(self):
        service = {"CC": "clang", "CXX": "clang++", "LIB_FUZZING_ENGINE": "-fsanitize=fuzzer", "OUT": str(self.here), "WORK": CACHE}
        service |= dict.fromkeys(("CFLAGS", "CXXFLAGS"), "-O0 -fsanitize=fuzzer-no-link")
        for kind, name in ("model", "marks"), ("game", "game"), ("call", "kernel"):
            self.call(ROOT / "scripts/build-model-fuzzer", CODE / f"{name}.json", env=self.env | service)
            self.holds_alone(kind, self.here / f"{name}_fast_fuzzer")
