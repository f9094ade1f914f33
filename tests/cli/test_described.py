"""Simulations of one's own: described in JSON, or written in C."""

import json
import shutil

from common import BUILD, EXAMPLES, Case, long_run_only

ISLANDS = [EXAMPLES / "islands/islands.json", "--reference", EXAMPLES / "islands/naive.py"]
EULER = ["--source", EXAMPLES / "islands/euler.c"]
VALID = {"version": 1, "header": "R C", "limits": {"R": [1, 3], "C": [1, 3]}, "rows": "R", "columns": "C", "cells": ["0", "1"]}


class Examples(Case):
    def test_a_finding_is_shrunk_and_carries_its_description(self):
        shutil.copytree(EXAMPLES / "islands", self.here / "mine")
        finding = self.finding("check", "mine/islands.json", "--reference=mine/naive.py", "--source=mine/euler.c", "--seed=1")
        self.assertEqual(self.case_of(finding), "3 3\n###\n#.#\n###\n")
        self.gf("replay", finding["case"], code=2)
        self.assertIn("is a finding of islands", self.errors)
        shutil.rmtree(self.here / "mine")
        self.assertIn("euler.c printed 0, and naive.py printed 1", self.shell(finding["repro"], code=1))

    @long_run_only
    def test_spaced_numbers_with_counts(self):
        folder = EXAMPLES / "ripening"
        words = [folder / "ripening.json", "--reference", folder / "naive.py"]
        self.assertEqual(self.json("check", *words, "--source", folder / "queue.cpp", "--cases=300", "--seed=1")["cases"], 300)
        self.assertEqual(self.gf("run", *words, stdin="2 2\n1 0\n-1 0\n"), "2\n")

    def test_the_other_commands(self):
        self.gf("gen", *ISLANDS, "--count=3", "--seed=1", "--out=made")
        self.assertEqual(self.json("replay", *ISLANDS, "made")["cases"], 3)
        self.write("ring.in", "4 4\n####\n#..#\n#..#\n####\n")
        self.gf("shrink", *ISLANDS, "ring.in", *EULER, "--out=small.in", code=1)
        self.gf("corpus", "add", *ISLANDS, "small.in")
        self.assertEqual((self.here / "corpus/islands/small.out").read_text(), "1\n")
        self.assertEqual(self.json("replay", *ISLANDS)["cases"], 1)
        self.write("one.py", "print(1)")
        self.searched("fuzz", *ISLANDS, "--source=one.py", "--seed=1")

    def test_life(self):
        life = BUILD / "examples/life-in-c/life"
        self.gf("check", "--cases=300", "--seed=1", program=life)
        workers = self.json("fuzz", "--time=2s", program=life)["workers"]
        self.assertEqual({worker["engine"] for worker in workers if worker["cases"]}, {"libfuzzer", "afl"})


class Faults(Case):
    @long_run_only
    def test_a_bad_reference_gets_the_blame(self):
        for kind, source in {
            "crash": "raise ValueError",
            "hang": "while True: pass",
            "flaky": "import os; print(os.urandom(8).hex())",
        }.items():
            reference = self.write(f"{kind}.py", source)
            finding = self.finding("check", ISLANDS[0], "--reference", reference, *EULER, "--seed=1", "--timeout=1s")
            self.assertEqual((finding["kind"], finding["subject"]), (kind, "reference"))

    def test_a_bad_description_is_refused_by_key(self):
        for change, message in [
            ({"colums": "C"}, "unknown key 'colums'; did you mean 'columns'?"),
            ({"rows": "N"}, "rows: 'N' is neither a name in the header nor a number"),
            ({"limits": {"R": [3, 1], "C": [1, 3]}}, "limits.R: the range 3 to 1 is empty"),
            ({"limits": {"R": [1, 3]}}, "limits.C: expected [least, most]"),
            ({"counts": {"1": [10, 12]}}, "counts: no grid within the limits can meet them"),
            ({"counts": {"2": [0, 1]}}, "counts: '2' is not one of the cells"),
            ({"cells": {"min": 0, "max": 10}}, "separator: is needed"),
            ({"border": "0", "fixed": [{"row": 1, "column": 1, "value": "1"}]}, "fixed: at every size"),
            ({"version": 2}, "version: must be 1"),
        ]:
            self.write("mine.json", json.dumps(VALID | change))
            self.refuses("mine.json: " + message, "gen", "mine.json")
        self.write("mine.json", '{\n"version": 1,,}')
        self.refuses("mine.json:2:", "gen", "mine.json")


class Situations(Case):
    def missed(self, *words):
        result = self.json("check", *words, "--seed=1")
        (groups,) = result["situations"].values()
        return [f"{group}: {label}" for group, cases in groups.items() for label in cases if not cases[label]], groups

    @long_run_only
    def test_what_the_limits_rule_out_is_not_missed(self):
        missed, _ = self.missed(EXAMPLES / "reversi/reversi.json", "--cases=20000")
        self.assertLessEqual(set(missed), {"rounds in a list: most"})  # a game of 60 moves is rare
        _, groups = self.missed("puyo", "--link", EXAMPLES / "puyo/fast.c", "--cases=5")
        self.assertEqual(list(groups["board at the start"]), ["settled"])
        self.assertEqual(len(groups["chain steps"]), 19)
