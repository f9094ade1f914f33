"""run, gen, and what all commands share: help, options and standard output."""

import os
import random
import subprocess

from common import GRIDFUZZ, ROOT, Case, board


class Run(Case):
    def test_the_reference_and_the_core_print_the_pinned_answers(self):
        cases = sorted(ROOT.glob("corpus/*/*.in"))
        self.assertGreater(len(cases), 100)
        for case in cases:
            for choice in [], ["--impl=reference"], ["--impl=portable"]:
                answer = self.gf("run", case.parent.name, case, *choice)
                self.assertEqual(answer, case.with_suffix(".out").read_text(), case)

    def test_the_rules_own_examples(self):
        self.assertEqual(self.gf("run", "bomberman", stdin="1 2 5\nO.\n"), "OO\n")
        self.assertEqual(self.gf("run", "puyo", stdin=board("R", "", "RRR", "", "BBBB")), "2\n")

    def test_a_grid_of_many_bands_and_a_fault_in_its_last_row(self):
        draw = random.Random(1).choices
        rows = ["".join(draw("O.......", k=900)) for _ in range(700)]
        text = "700 900 5\n" + "\n".join(rows)
        expected = self.gf("run", "bomberman", "--impl=reference", stdin=text)
        self.assertEqual(self.gf("run", "bomberman", stdin=text), expected)
        self.refuses("<stdin>:701:900: 'x' is not a cell", "run", "bomberman", stdin=text[:-1] + "x")

    def test_trace_draws_each_second_and_each_step(self):
        trace = self.gf("run", "bomberman", "--trace", stdin="1 3 3\nO..\n")
        self.assertEqual(trace, "start\nO..\n\nN = 1\nO..\n\nN = 2\nOOO\n\nN = 3\n..O\n")
        trace = self.gf("run", "puyo", "--trace", stdin=board("G", "RRRR"))
        self.assertIn("step 1\n" + board("G"), trace)


class Gen(Case):
    def test_a_seed_gives_the_same_files_and_they_replay(self):
        for folder in "a", "b":
            self.gf("gen", "bomberman", "--count=12", "--seed=9", "--out", folder)
        self.call("diff", "-r", "a", "b")
        self.assertEqual(sorted(os.listdir(self.here / "a"))[:3], ["0001.in", "0001.out", "0002.in"])
        self.assertEqual(self.json("replay", "a")["cases"], 12)

    def test_chains(self):
        self.assertEqual(self.gf("run", "puyo", stdin=self.gf("gen", "puyo", "--chains=18")), "18\n")
        self.refuses("no such case", "gen", "puyo", "--chains=19")
        self.refuses("has no chains", "gen", "bomberman", "--chains=1")


class Usage(Case):
    def test_bad_words_are_named(self):
        for line, message in {
            "fuzz --time 8": "--time 8: expected a time with its unit",
            "fuzz --jobs 0": "--jobs 0: expected a whole number from 1",
            "check --cases -1": "--cases -1: expected a whole number",
            "check --seed 99999999999999999999": "expected a whole number",
            "chekc": "did you mean 'check'?",
            "run puyp": "did you mean 'puyo'?",
            "fuzz --engine alf": "did you mean 'afl'?",
            "check --sorce a.c": "did you mean '--source'?",
            "check puyo --limit R=3": "puyo has no such limit",
            "run puyo --impl avx3": "unknown implementation",
            "status": "no campaign is here",
        }.items():
            self.refuses(message, *line.split())

    def test_help_and_version(self):
        self.assertRegex(self.gf("--version"), r"^gridfuzz \d+\.\d+\.\d+\n$")
        self.assertIn("--junit FILE", self.gf("replay", "--help"))

    def test_a_full_disk_or_a_closed_pipe_is_no_success(self):
        reader, closed = os.pipe()
        os.close(reader)
        for sink in closed, os.open("/dev/full", os.O_WRONLY):
            for words in ["run", "bomberman"], ["gen", "puyo"], ["--help"]:
                done = subprocess.run([GRIDFUZZ, *words], input=b"1 1 1\n.\n", stdout=sink, stderr=subprocess.PIPE)
                self.assertEqual(done.returncode, 2)
                self.assertIn(b"standard output: cannot write", done.stderr)
            os.close(sink)
