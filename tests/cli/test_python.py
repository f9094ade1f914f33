"""Models and calls in Python."""

import json
import shutil
import subprocess

from common import EXAMPLES, ROOT, Case, long_run_only
from test_misbehaviours import OF_GAMES

CODE = ROOT / "tests/misbehaving"
BUDGET = "--seed=1", "--jobs=1", "--cases=1500"
COUNTS = """import ctypes, os
marks = 0
def count(grid):
    return "".join(grid).count("#")
def gridfuzz_start(case):
    global marks
    marks = count(case["grid"])
    MORE
def gridfuzz_show():
    return {"marks": marks}
"""


class Models(Case):
    def words(self, more, command="check"):
        shutil.rmtree(self.here / "gridfuzz-out", ignore_errors=True)
        self.write("mine.py", COUNTS.replace("MORE", more))
        return command, CODE / "marks.json", "--link=mine.py", *BUDGET

    @long_run_only
    def test_each_misbehaviour_of_a_game(self):
        for name, expected in OF_GAMES.items():
            with self.subTest(name):
                self.env["MISBEHAVIOUR"] = name
                found = self.json("check", CODE / "game.json", f"--link={CODE / 'game.py'}", "--cases=200", "--seed=1", f"--dir={name}", code=len(expected))
                self.assertEqual({(each["kind"], each["role"]) for each in found["findings"]}, expected)

    def test_an_exception_has_its_traceback_and_the_users_line(self):
        shown = self.gf(*self.words("if marks == 2: count(None)"), code=1)
        self.assertIn("TypeError in count (mine.py:4): can only join an iterable", shown)
        self.assertRegex(shown, r'mine\.py", line 8, in gridfuzz_start')
        self.assertNotIn("model_host", shown)
        self.assertEqual(self.case_of(self.finding("status")).count("#"), 2)

    def test_a_crash_in_an_extension_and_an_exit_are_findings(self):
        self.assertIn("signal 11", self.finding(*self.words("if marks == 2: ctypes.string_at(8)"))["summary"])
        self.assertIn("SystemExit", self.finding(*self.words("if marks == 2: raise SystemExit(0)"))["summary"])

    def test_an_assert_is_a_property_unless_it_is_caught(self):
        tested = self.json(*self.words("assert marks >= 0"))["tested"][0]
        self.gf(*self.words("def never(): assert marks < 0\n    try: never()\n    except AssertionError: pass"))
        self.assertEqual([(each["name"], each["tries"] >= 682) for each in tested["properties"]], [("marks >= 0", True)])
        finding = self.finding(*self.words("assert marks != 3, 'never three'\n    1 / (marks - 3)"))
        self.assertEqual((finding["kind"], "'never three'" in finding["summary"]), ("property", True))
        self.gf("ignore", finding["id"], "--reason=later")
        self.assertIn("no exception follows", self.finding("check", CODE / "marks.json", "--link=mine.py", *BUDGET)["summary"])

    def test_state_that_leaks(self):
        self.assertEqual(self.finding(*self.words("marks += hasattr(os, 'seen'); os.seen = 1"))["kind"], "leak")

    def test_what_cannot_be_tested_is_exit_2(self):
        for more, message in [("pass\nimport absent", "No module named 'absent'"), ("import absent", "No module named 'absent'"), ("(", "SyntaxError"),
                              ("open('mine.py')", "scratch folder")]:
            with self.subTest(more):
                self.refuses(message, *self.words(more))

    def test_what_is_shown_is_compared_by_value(self):
        for theirs, ours, summary in [
            ("[n, 0], n, []", "[n, 0.0], float(n), [[], []]", None), ("~n & 2**64 - 1, 0, 0", "~n, 0, 0", f"a is -1 in ours.py, and {2**64 - 1} in"),
            ("[n, 0], 0, 0", "[n, 0.5], 0, 0", "a[0][1] is 0.5 in ours.py, and 0 in"), ("n, 0, 0", "n or None, 0, 0", "gives 'a', which is a NoneType"),
            ("[2**60, 0.5], n, 0", "[2**60 + 1, 0.5], n, 0", "no float holds"), ("n, 0, 0", "n, [[1], [2, 3]], 0", "different lengths"),
        ]:
            with self.subTest(ours):
                for name, shown in ("theirs", theirs), ("ours", ours):
                    self.write(f"package/{name}.py", f"from . import count\ndef gridfuzz_start(case): global n; n = count(case)\ndef gridfuzz_show(): return dict(zip('abc', ({shown})))")
                self.write("package/__init__.py", "def count(case): return ''.join(case['grid']).count('#')")
                shutil.rmtree(self.here / "gridfuzz-out", ignore_errors=True)
                words = "check", CODE / "marks.json", "--reference=package/theirs.py", "--source=package/ours.py", "--cases=50", "--seed=1", "--jobs=1"
                self.assertIn(summary, self.finding(*words)["summary"]) if summary else self.gf(*words)

    def test_a_finding_closes_when_a_module_beside_it_is_mended(self):
        self.write("server.py", "EXTRA = 1")  # a name that gridfuzz has too
        finding = self.finding(*self.words("marks += __import__('server').EXTRA"))
        self.gf("repro", finding["id"], code=1)
        self.write("server.py", "EXTRA = 0")
        self.gf("repro", finding["id"])

    def test_every_kind_of_name_reaches_the_model(self):
        self.write("all.json", json.dumps({"version": 2, "input": [
            "x way", {"grid": "deep", "layers": 2, "rows": 1, "columns": 2, "cells": ["\"", "\\"]}, {"grid": "some", "rows": 1, "columns": 2, "cells": {"min": -9, "max": 9}, "separator": " "},
            {"repeat": 2, "input": ["n", {"repeat": "n", "input": ["v"]}]}, {"repeat": 1, "moves": True, "input": ["turn far"]}],
            "limits": {"x": {"min": 0, "max": 9, "real": True}, "way turn": {"of": ["L", "R"]}, "n v far": [0, 5]}}))
        self.write("one.in", '2 R\n"\\\n\\\\\n-9 4\n0\n2\n3\n5\nR 4\n')
        self.write("mine.py", "def gridfuzz_start(case): global seen; seen = case\ndef gridfuzz_step(move): raise ValueError(seen, move)\ndef gridfuzz_show(): return {'n': 1}")
        expected = {"x": 2.0, "way": "R", "n": [0, 2], "v": [[], [3, 5]], "deep": [['"\\'], ["\\\\"]], "some": [[-9, 4]]}, ("R", 4)
        self.assertIn(str(expected), self.finding("repro", "all.json", "one.in", "--source=mine.py")["summary"])


class Feedback(Case):
    wants_lines = True

    def test_coverage_leads_to_a_fault_whose_line_is_suspect_and_unrun_lines_are_named(self):
        nested = "".join(f"{'    ' * (i + 1)}if cells[{i}] == {i * 7 % 10}:\n" for i in range(6)) + "    " * 7 + "total += EXTRA\n"
        source = "def f(grid):\n    cells = grid[0]\n    total = sum(cells)\n" + nested + "    if total < 0:\n        total = 0\n    return total\n"
        self.write("naive.py", "def f(grid): return sum(grid[0])")
        self.write("deep.json", json.dumps({"version": 2, "input": [{"grid": "g", "rows": 1, "columns": 6, "cells": {"min": 0, "max": 9}}],
                                            "reference": {"link": ["naive.py"], "call": "f(g)"}, "subjects": {"mine": {"link": ["mine.py"], "call": "f(g)"}}}))
        self.write("mine.py", source.replace("EXTRA", "1"))
        finding = self.finding("check", "deep.json", "--seed=1", "--jobs=1", "--cases=30000")
        self.assertIn(10, [each["line"] for each in finding["suspect_lines"]])
        self.write("mine.py", source.replace("EXTRA", "0"))
        (file,) = self.json("check", "deep.json", *BUDGET)["coverage"]
        self.assertEqual((file["missed"][-1], 2 in file["missed"], 1 in file["missed"]), (12, False, False))


class Arrays(Case):
    def setUp(self):
        super().setUp()
        if subprocess.run(["python3", "-c", "import numpy"], env=self.env, capture_output=True).returncode != 0:
            self.lacks("numpy")

    def calls(self, reference, subject):
        shutil.rmtree(self.here / "gridfuzz-out", ignore_errors=True)
        sides = {"layers": 2, "rows": "H", "columns": "W", "type": "uint8", "stride": "W+3"}
        self.write("k.py", "import numpy")
        self.write("k.json", json.dumps({"version": 2, "input": ["H W", {"grid": "src", **sides}], "limits": {"H W": [1, 5]}, "outputs": [{"grid": "dst", **sides}],
                                         "reference": {"link": ["k.py"], "call": reference}, "subjects": {"s": {"link": ["k.py"], "call": subject}}}))
        return "check", "k.json", "--seed=1", "--jobs=1", "--cases=300"

    def test_a_call_has_strided_arrays_and_what_it_returns_is_never_bent_to_fit(self):
        self.gf(*self.calls("src // 2, (H * (W + 3), W + 3, 1) == src.strides", "numpy.right_shift(src, 1, out=dst), True"))
        self.assertIn("dst cannot hold as uint8", self.finding(*self.calls("src + 1", "src.astype(int) + 1"))["summary"])
        self.assertIn("shape", self.finding(*self.calls("src * 0", "src[0] * 0"))["summary"])
        self.assertIn("src[0][0][0] is 1 in s", self.finding(*self.calls("src + 1", "src.__iadd__(1)"))["summary"])
        self.refuses("k.json: subjects.s.call:1:1: name 'scr'", *self.calls("src", "scr"))

    @long_run_only
    def test_the_template_in_a_virtual_environment(self):
        self.call("python3", "-m", "venv", "--without-pip", "--system-site-packages", ".venv")
        (packages,) = self.here.glob(".venv/lib/*/site-packages")
        self.write(packages / "only_here.py", "")
        self.env["PATH"] = f"{self.here}/.venv/bin:{self.env['PATH']}"
        self.gf("init", ".", "--template=python")
        self.assertIn("scripts/need numpy ", (self.here / ".github/workflows/gridfuzz.yml").read_text())
        self.write("naive.py", (EXAMPLES / "diffusion/naive.py").read_text() + "import only_here\n")
        self.gf("check", "diffusion.json", *BUDGET)
        self.write("stencil.c", (self.here / "stencil.c").read_text().replace("x < last", "x < last - (last == 16)"))
        self.assertIn("next[0][15] is", self.finding("check", "diffusion.json", *BUDGET)["summary"])


class Programs(Case):
    def test_what_a_finalizer_prints_counts_when_warm(self):
        self.write("late.py", "import sys\nclass Late:\n    def __del__(self):\n        if text == '2 3\\n#..\\n#..\\n': print('more')\n"
                              "text = sys.stdin.read()\nprint(text.count('#'))\nlate = Late()")
        finding = self.finding("check", CODE / "marks.json", "--source=late.py", f"--reference={CODE / 'program_reference.c'}", *BUDGET)
        self.assertEqual(self.case_of(finding), "2 3\n#..\n#..\n")

    def test_a_slow_program_runs_each_case_once(self):
        self.write("slow.py", f"import sys, time\ntext = sys.stdin.read()\nopen({str(self.here / 'runs')!r}, 'a').write('.')\ntime.sleep(0.25)\nprint(text.count('#'))")
        self.gf("check", CODE / "marks.json", "--source=slow.py", f"--reference={CODE / 'program_reference.c'}", "--cases=20", "--seed=1", "--jobs=1")
        self.assertLessEqual(len((self.here / "runs").read_text()), 20 + 6)  # a quick one takes 40
