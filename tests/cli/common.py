"""What the tests of the commands share: a scratch folder, and running the program in it."""

import glob
import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("GRIDFUZZ_BUILD", ROOT / "build")).resolve()
GRIDFUZZ = BUILD / "gridfuzz"
FAULTY = BUILD / "bench/faulty"
EXAMPLES = ROOT / "examples"
SUBJECTS = ROOT / "tests/subjects"
MINE = EXAMPLES / "bomberman/mine.cpp"
HOSTILE = r"printf '</script><script>document.title=1</script>]]>\033[2J\001\377'"
PATIENCE = 900  # seconds; only a broken program takes this long, even on a busy machine
# Builds go by their content, so all tests can share them. scripts/test names a new folder for each run.
OWN_CACHE = tempfile.TemporaryDirectory()
CACHE = os.environ.get("GRIDFUZZ_TEST_CACHE", OWN_CACHE.name)
if os.path.exists("/usr/bin/python3"):  # A version manager's may take ten times as long to start.
    os.symlink("/usr/bin/python3", f"{OWN_CACHE.name}/python3")
IS_LONG_RUN = "GRIDFUZZ_LONG_TESTS" in os.environ
long_run_only = unittest.skipUnless(IS_LONG_RUN, "left to scripts/test-long")
# A problem for tests of verdicts: count the '#' of a small grid.
MARKS = {"version": 1, "header": "R C", "limits": {"R": [1, 4], "C": [1, 4]}, "rows": "R", "columns": "C", "cells": [".", "#"]}
COUNT_C = """#include <stdio.h>
#include <stdlib.h>
TOP
int main(void) {
    BEFORE
    int n = 0;
    for (int byte; (byte = getchar()) != EOF;) n += byte == '#';
    AFTER
    printf("%d\\n", n);
}
"""


def count_c(after="", top="", before=""):
    """A right solution of MARKS in C or C++, with code put in around its count, n."""
    return COUNT_C.replace("TOP", top).replace("BEFORE", before).replace("AFTER", after)


def count_py(after="", before=""):
    return f"import os, sys, time\n{before}\nn = sys.stdin.read().count('#')\n{after}\nprint(n)\n"


def line_of(text, piece):
    return text[:text.index(piece)].count("\n") + 1


def glob_live(folder, pattern):
    """For a folder that others are changing. Path.glob raises if an entry goes while it looks."""
    return [Path(folder, name) for name in glob.glob(pattern, root_dir=folder)]


def live_files_with(content, folder, pattern):
    found = []
    for path in glob_live(folder, pattern):
        with suppress(OSError):
            if content in path.read_bytes():
                found.append(path)
    return found


def board(*bottom_rows):
    rows = [""] * (12 - len(bottom_rows)) + list(bottom_rows)
    return "".join(row.ljust(6, ".") + "\n" for row in rows)


class Case(unittest.TestCase):
    wants_lines = False  # counted or ranked, which takes longer than most tests' own work
    wants_msan = False  # a third build of each subject in C

    def setUp(self):
        # A build goes by its source's path too, so a module's tests take turns at one.
        self.here = Path(OWN_CACHE.name, "here").resolve()
        self.here.mkdir()
        self.addCleanup(os.rename, self.here, Path(self.enterContext(tempfile.TemporaryDirectory()), "used"))
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(("GITHUB_", "GRIDFUZZ_"))}
        self.env |= {"TMPDIR": str(self.scratch), "XDG_CACHE_HOME": CACHE}
        self.env |= {"GRIDFUZZ_BRIEF": "" if self.wants_lines else "1", "PATH": f"{OWN_CACHE.name}:{os.environ['PATH']}"}
        self.env["GRIDFUZZ_NO_MSAN"] = "" if self.wants_msan else "1"

    def enterContext(self, manager):  # Python 3.10 lacks it
        self.addCleanup(manager.__exit__, None, None, None)
        return manager.__enter__()

    def lacks(self, what):
        self.assertNotIn("GRIDFUZZ_SKIP_NOTHING", os.environ, f"{what} is missing")
        with open(os.environ.get("GRIDFUZZ_SKIPPED", os.devnull), "a") as skipped:
            print(f"Skipped, for lack of {what}: {self.id()}", file=skipped)
        self.skipTest(f"{what} is missing")

    def needs(self, *tools):
        for tool in tools:
            if not shutil.which(tool):
                self.lacks(tool)

    def write(self, name, content):
        path = self.here / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def call(self, *command, code=0, stdin="", **options):
        """Returns standard output. Standard error is left in self.errors."""
        options = {"cwd": self.here, "env": self.env, "timeout": PATIENCE, **options}
        data = stdin.encode() if isinstance(stdin, str) else stdin
        self.needs(*[command[0]] * str(command[0]).startswith(("qemu-", "chromium")))
        done = subprocess.run([str(word) for word in command], input=data, capture_output=True, **options)
        output, self.errors = done.stdout.decode(), done.stderr.decode(errors="replace")
        self.needs(*(tool for tool in ("javac", "node") if f"install one of: {tool}" in self.errors))
        self.assertEqual(done.returncode, code, f"{command}\n{output[-3000:]}\n{self.errors[-3000:]}")
        return output

    def gf(self, *words, program=GRIDFUZZ, **options):
        return self.call(program, *words, **options)

    def json(self, command, *words, **options):
        return json.loads(self.gf(command, "--json", *words, **options))

    def shell(self, line, **options):
        return self.call("sh", "-c", line, **options)

    def refuses(self, message, *words, **options):
        self.assertEqual(self.gf(*words, code=2, **options), "")
        self.assertIn(message, self.errors)

    def finding(self, *words, **options):
        """The one finding that a command reports."""
        findings = self.json(*words, code=1, **options)["findings"]
        self.assertEqual(len(findings), 1, findings)
        return findings[0]

    def searched(self, *words, program=GRIDFUZZ):
        """The one finding of a campaign. On a busy machine that needs longer, so it is resumed."""
        command = [str(word) for word in (program, *words, "--json")]
        for seconds in 2, 4, 8, 16, 32, 64, 128:
            done = subprocess.run([*command, f"--time={seconds}s"], cwd=self.here, env=self.env, timeout=PATIENCE, capture_output=True)
            if done.returncode != 0:
                break
        self.assertEqual(done.returncode, 1, done.stderr)
        (finding,) = json.loads(done.stdout)["findings"]
        return finding

    def case_of(self, finding):
        return (self.here / finding["case"]).read_text()

    def start(self, *command):
        log = self.enterContext(open(self.here / "log", "a"))
        streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        process = subprocess.Popen([str(word) for word in command], cwd=self.here, env=self.env, **streams)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            log = self.here / "log"
            self.assertLess(time.monotonic(), deadline, log.exists() and log.read_text())
            time.sleep(0.1)
        return result

    def status(self, folder="gridfuzz-out"):
        """Of a campaign that may not have begun yet."""
        command = [GRIDFUZZ, "status", "--json", "--dir", folder]
        output = subprocess.run(command, cwd=self.here, capture_output=True).stdout
        return json.loads(output) if output else {"cases": 0, "findings": [], "machines": [], "workers": []}

    def processes(self):
        """All that this test has started, known by the scratch folder in their environment."""
        environments = live_files_with(f"TMPDIR={self.scratch}\0".encode(), "/proc", "[0-9]*/environ")
        return [int(path.parent.name) for path in environments]

    def signal_all(self, number):
        for pid in self.processes():
            with suppress(ProcessLookupError):
                os.kill(pid, number)

    def assert_nothing_left(self):
        self.addCleanup(self.signal_all, signal.SIGKILL)
        self.until(lambda: not self.processes())
        self.assertEqual(list(self.scratch.glob("gridfuzz-*")), [])


class Marks(Case):
    """Has MARKS as marks.json, and its reference."""

    def setUp(self):
        super().setUp()
        self.write("marks.json", json.dumps(MARKS))
        self.write("naive.c", count_c(top="/* the reference */"))

    def words(self, name, source=None, command="check"):
        if source is not None:
            self.write(name, source)
        budget = {"check": ["--cases=60"], "fuzz": ["--time=2s", "--engine=libfuzzer"]}[command]
        return [command, "marks.json", "--reference=naive.c", f"--source={name}", "--jobs=1", "--seed=1", *budget]

    def passes(self, name, source=None, *more):
        """Returns what the pass says that it covered."""
        return self.json(*self.words(name, source), *more)["tested"][0]

    def fails(self, name, source=None, *more):
        return self.finding(*self.words(name, source), *more)
