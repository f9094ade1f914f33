"""The verdict path under drawn histories: a subject fails in drawn ways, amid edits, kills and merges.

GRIDFUZZ_HISTORIES is how many seeds to run; scripts/try-histories runs many.
"""

import json
import os
import random
import time

from common import GRIDFUZZ, SUBJECTS, Case

WAYS = ["ALWAYS", "RARELY", "ONCE", "WARM_ONLY", "COLD_ONLY", "IN_ONE_BUILD"]
SURE = {"ALWAYS", "COLD_ONLY", "IN_ONE_BUILD"}  # a plain run of every build shows these
WORDS = ["marks.json", "--reference=count.c", "--source=mine.c", "--jobs=1"]
STEPS = ["check", "check", "fuzz", "kill", "edit", "edit", "limit", "merge"]


class History:
    def __init__(self, test, seed):
        self.test, self.random, self.steps = test, random.Random(seed), []
        self.here = test.here = test.here / str(seed)
        test.env |= {"FAILURES": str(self.here / "failures"), "CHANCES": str(self.here / "chances")}
        test.write("count.c", (SUBJECTS / "scripted.c").read_text())
        self.limit()
        self.edit(WAYS[seed % len(WAYS)])

    def limit(self):
        most = self.random.randint(3, 5)
        shape = {"header": "R C", "limits": {"R": [1, 3], "C": [1, most]}, "rows": "R", "columns": "C"}
        self.test.write("marks.json", json.dumps({"version": 1, **shape, "cells": [".", "#"]}))
        self.columns = most

    def edit(self, way=None):
        self.way = way or self.random.choice(["NEVER", "NEVER", *WAYS])
        self.trigger = self.random.randint(1, 3)
        crashes = self.random.choice(["true", "false"])
        settings = f"#define WAY {self.way}\n#define TRIGGER {self.trigger}\n#define CRASHES {crashes}\n"
        self.test.write("mine.c", settings + (SUBJECTS / "scripted.c").read_text())
        self.test.write("chances", "")
        self.steps.append(settings.split()[2::3])

    def failures(self):
        return (self.here / "failures").stat().st_size

    def open_cases(self, folder):
        """Each case that an open or pending finding holds, with whether that finding is flaky in this code."""
        cases = {}
        for stored in (self.here / folder).glob("*/[!.]*/finding.json"):
            if not any((stored.parent / mark).exists() for mark in ("fixed", "obsolete")):
                same_code = (stored.parent / "subject-1.c").read_text() == (self.here / "mine.c").read_text()
                flaky = same_code and json.loads(stored.read_text())["kind"] == "flaky"
                for path in stored.parent.glob("*.in"):
                    cases[path.read_text()] = cases.get(path.read_text()) or flaky
        return cases

    def must_stay(self, case, flaky):
        fails = self.way in SURE and case.count("#") == self.trigger
        return int(case.split()[1]) <= self.columns and (fails or flaky)

    def command(self, name, folder):
        budget = ["--cases=150"] if name == "check" else ["--time=1s", "--engine=libfuzzer"]
        return [GRIDFUZZ, name, *WORDS, *budget, f"--dir={folder}", f"--seed={self.random.randrange(99)}"]

    def run(self, name, folder):
        before = self.open_cases(folder)
        self.test.write("failures", "")
        code = self.test.start(*self.command(name, folder)).wait()
        story = f"{self.steps}\n{(self.here / 'log').read_text()[-3000:]}"
        self.test.assertIn(code, (0, 1), story)
        if self.failures() and self.way != "WARM_ONLY":
            self.test.assertEqual(code, 1, story)
        if self.way in ("NEVER", "WARM_ONLY") and not before:
            self.test.assertEqual(code, 0, story)
        after = self.open_cases(folder)
        self.test.assertEqual(code, int(bool(after)), story)
        if any(self.must_stay(*case) for case in before.items()):
            self.test.assertEqual(code, 1, story)
        self.assert_still_stored(before, folder, story)

    def assert_still_stored(self, cases, folder, story):
        stored = {path.read_text() for path in (self.here / folder).glob("*/[!.]*/*.in")}
        self.test.assertLessEqual({case for case, flaky in cases.items() if self.must_stay(case, flaky)}, stored, story)

    def kill(self, folder):
        """At a drawn moment soon after a failure. What was saved by then must reach the next run."""
        before = self.open_cases(folder)
        self.test.write("failures", "")
        process = self.test.start(*self.command(self.random.choice(["check", "fuzz"]), folder))
        self.test.until(lambda: self.failures() or process.poll() is not None)
        time.sleep(self.random.uniform(0, 0.1))
        process.kill()
        process.wait()
        self.test.assert_nothing_left()
        self.assert_still_stored(before, folder, self.steps)
        self.run("check", folder)

    def merge(self, folder, other):
        if (self.here / other / "findings").exists():
            cases = {*self.open_cases(folder), *self.open_cases(other)}
            self.test.start(GRIDFUZZ, "merge", other, f"--dir={folder}").wait()
            self.test.assertLessEqual(cases, set(self.open_cases(folder)), self.steps)
        self.run("check", folder)

    def step(self, name):
        folder, other = self.random.sample(["a", "b"], 2)
        self.steps.append((name, folder))
        if name in ("check", "fuzz"):
            self.run(name, folder)
        elif name == "kill":
            self.kill(folder)
        elif name == "merge":
            self.merge(folder, other)
        else:
            getattr(self, name)()


class Histories(Case):
    def test_no_run_passes_after_a_failure_and_no_open_finding_is_lost(self):
        top = self.here
        for seed in range(int(os.environ.get("GRIDFUZZ_HISTORIES", len(WAYS)))):
            with self.subTest(seed=seed):
                self.here = top
                history = History(self, seed)
                for name in "check", *history.random.choices(STEPS, k=6), "merge":
                    history.step(name)
