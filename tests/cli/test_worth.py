"""What a pass is worth, what a run learns, and where a finding points."""

import json

import test_report
from common import Marks, count_c, count_py
from test_models import WRONG, Piles, model

NEVER = "if (n > 16)\n        n = 0;"
FIVE = "if (n == 5)\n        n = 6;"


def line_of(text, piece):
    return text[:text.index(piece)].count("\n") + 1


class Coverage(Marks):
    def run_with(self, command, name, text, *words):
        self.write(name, text)
        return [command, "marks.json", "--reference=naive.c", f"--source={name}", *words]

    def test_lines_that_never_ran_are_listed_by_every_command(self):
        text = count_c(NEVER)
        self.write("cases/a.in", "1 1\n#\n")
        for words in (["check", "--cases=50"], ["replay", "cases"], ["fuzz", "--time=1s", "--engine=libfuzzer"]):
            (covered,) = self.json(*self.run_with(words[0], "a.c", text, *words[1:]), "--lcov=a.info")["coverage"]
            self.assertEqual((covered["file"], covered["missed"]), ("a.c", [line_of(text, "n = 0;\n    printf")]))
            self.assertIn(f"DA:{covered['missed'][0]},0\n", (self.here / "a.info").read_text())
            self.assertIn(f"LF:{covered['lines']}\nLH:{covered['lines'] - 1}\n", (self.here / "a.info").read_text())
        self.assertIn(f"Not run: a.c:{covered['missed'][0]}.", self.gf(*self.run_with("check", "a.c", text, "--cases=50")))

    def test_python_too(self):
        text = count_py("if n > 16:\n    n = 0")
        (covered,) = self.json(*self.run_with("check", "a.py", text, "--cases=5"))["coverage"]
        self.assertEqual(covered["missed"], [line_of(text, "n = 0")])

    def test_a_run_warns_when_nearly_all_answers_are_the_same(self):
        words = self.run_with("check", "a.c", count_c(), "--cases=200", "--seed=1")
        self.assertNotIn("Warning", self.gf(*words))
        self.write("naive.c", count_c("n = n == 16;"))
        self.write("a.c", count_c("n /= 16;"))
        self.assertRegex(self.gf(*words), r'Answers: [12] different; \d+% are "0". Warning: nearly all')
        self.assertEqual(self.json(*words)["tested"][0]["answers"]["commonest"], "0")


class Time(Marks):
    SLOW = count_c("if (n > 11) usleep(150000);", "#include <unistd.h>")

    def test_the_slowest_case_is_named(self):
        slowest = self.passes("a.c", self.SLOW)["slowest"]
        self.assertGreaterEqual(slowest["seconds"], 0.15)
        self.gf("gen", "marks.json", "--reference=naive.c", "--seed=1", "--count=60", "--out=cases")
        self.assertGreater(int((self.here / f"cases/{int(slowest['case'].split()[1]):04}.out").read_text()), 11)

    def test_a_slow_case_stays_open_until_it_is_quick(self):
        source = self.SLOW.replace("150000", "700000")
        finding = self.fails("a.c", source, "--time-limit=0.5s")
        self.assertEqual(finding["kind"], "slow")
        self.assertIn("the limit is 0.5 s", self.shell(finding["repro"], code=1))
        self.assertEqual(self.fails("a.c", source + "\n", "--cases=1")["id"], finding["id"])
        self.passes("a.c", count_c())
        self.refuses("--time-limit is for a program", "check", "puyo", "--time-limit=1s")


class Suspects(Marks):
    browse = test_report.Report.browse

    def test_the_faulty_line_is_named_in_c_and_python(self):
        for name, text in [("a.c", count_c(FIVE)), ("a.py", count_py("if n == 2:\n    n = 6"))]:
            lines = [each["line"] for each in self.fails(name, text)["suspect_lines"]]
            self.assertEqual(sorted(lines[:2]), [line_of(text, "n = 6") - 1, line_of(text, "n = 6")])
        self.gf("report")
        self.assertIn("n = 6;", self.browse()["text"])

    def test_a_line_that_sets_what_a_branch_tests_is_suspect_too(self):
        text = count_c("int many = n > 4;\n    if (many)\n        n++;")
        lines = [each["line"] for each in self.fails("a.c", text)["suspect_lines"]]
        self.assertIn(line_of(text, "int many"), lines[:3])

    def test_it_says_when_no_line_stands_out(self):
        finding = self.fails("a.c", count_c("n += n / 5;"))
        self.assertEqual(finding["suspect_lines"], [])
        self.assertIn("No line stands out", self.gf("repro", finding["id"], code=1))

    def test_cells_that_can_be_anything_are_masked(self):
        finding = self.fails("a.c", count_c("n += r == 2 && first == '#';", before='int r, c; char first; scanf("%d %d %c", &r, &c, &first); ungetc(first, stdin);'))
        self.assertEqual(finding["masked_case"], "2 1\n#\n?\n")


class OfModels(Piles):
    def test_lines_are_counted_and_suspected(self):
        text = model("\nif (piles[0] > 4)\n piles[0] = 0;\n")
        self.assertEqual(self.json(*self.words(text))["coverage"][0]["missed"], [line_of(text, "gridfuzz_legal"), line_of(text, "piles[0] = 0")])
        text = model(f"\n{WRONG}\n")
        self.assertEqual(self.finding(*self.words(text))["suspect_lines"][0]["line"], line_of(text, WRONG))


# How many cells agree with one picture that no pattern resembles.
LIKENESS = """#include <stdio.h>
int main(void) {
    int n = 0, at = 0;
    for (int byte; (byte = getchar()) != EOF;)
        if (byte != '\\n') n += byte == "abcbaccabbcacbab"[at++];
    printf("%d\\n", ANSWER);
}
"""


class Learning(Marks):
    def setUp(self):
        super().setUp()
        grid = {"grid": "g", "rows": 4, "columns": 4, "cells": list("abc")}
        self.write("like.json", json.dumps({"version": 2, "input": [grid], "reference": "like.c"}))
        self.write("like.c", LIKENESS.replace("ANSWER", "n"))

    def test_check_climbs_to_the_largest_answer_alike_with_any_jobs_and_gen_with_it(self):
        self.write("a.c", LIKENESS.replace("ANSWER", "n - n / 16"))
        shown = [self.gf("check", "like.json", "--source=a.c", "--seed=1", "--cases=20000", f"--jobs={jobs}", f"--dir={jobs}", code=1)
                 for jobs in (1, 3)]
        self.assertEqual(shown[0].split("\n")[0], shown[1].split("\n")[0])
        number = int(shown[0].split()[2].replace(",", ""))
        self.gf("gen", "like.json", "--seed=1", f"--count={max(number, 400)}", "--out=cases")
        self.assertEqual((self.here / f"cases/{number:04}.out").read_text(), "16\n")
