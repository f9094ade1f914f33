"""How a finding draws numbers: by cell, in aligned columns."""

import json

import test_report
from common import Case

ONE_CELL = {"version": 1, "rows": 1, "columns": 1, "cells": ["."]}


def lines(rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


class Drawing(Case):
    browse = test_report.Report.browse

    def shown(self, expected, actual, description=ONE_CELL):
        self.write("problem.json", json.dumps(description))
        self.write("a.py", f"print(end={expected!r})")
        self.write("b.py", f"print(end={actual!r})")
        return self.gf("check", "problem.json", "--reference=a.py", "--source=b.py", "--seed=1", "--jobs=1", code=1)

    def test_one_wrong_number_marks_one_cell(self):
        shown = self.shown("5 200 -1\n10 3 7\n", "1005 200 -1\n10  3 7 \n")
        self.assertIn(
            "  a.py           b.py           differs\n"
            "     5 200 -1    1005 200 -1    x--\n"
            "    10   3  7      10   3  7    ---\n",
            shown,
        )
        self.assertNotIn("a part of", shown)
        self.gf("report")
        self.assertEqual(self.browse()["wrong"], 2)

    def test_missing_and_extra_cells_are_wrong(self):
        shown = self.shown("10 20\n30 40\n", "10\n30 40 50\n60\n")
        self.assertEqual([line.split()[-1] for line in shown.split("differs\n")[1].splitlines()[:3]], ["-x", "--x", "x"])

    def test_wide_rows_are_stacked_and_whole(self):
        row = list(range(1000, 1014))
        shown = self.shown(lines([row]), lines([row[:-1] + [7]]))
        self.assertIn(f"  a.py\n  {lines([row])}  b.py\n  {lines([row[:-1]])[:-1]}    7\n{' ' * 67}^^^^\n", shown)

    def test_a_large_grid_is_shown_around_its_wrong_cell(self):
        rows = [[1000 * row + column for column in range(1, 101)] for row in range(1, 61)]
        shown = self.shown(lines(rows), lines(rows).replace(" 50080 ", " -4 "))
        self.assertIn(" 50079    -4 50081 ", shown)
        self.assertEqual(shown.count("^"), 5)
        self.assertIn("  a.py\n  38074 ", shown)
        self.assertIn("from row 38 and column 74)", shown)
        self.gf("report")
        self.assertEqual(self.browse()["wrong"], 2)

    def test_the_case_is_aligned(self):
        fixed = [{"row": 2, "column": 1, "value": 100}]
        grid = {"version": 1, "rows": 2, "columns": 2, "cells": [0, 100], "separator": " ", "fixed": fixed}
        self.assertIn("The case:\n    0 0\n  100 0\n", self.shown("1", "2", grid))

    def test_places_have_their_letters_and_other_sections_stand_beside_the_grid(self):
        grid = {"grid": "A", "rows": "N", "columns": "M", "cells": [0, 10], "separator": " ", "fixed": [{"row": 1, "column": 3, "value": 10}]}
        sections = ["N M", grid, "r c", {"repeat": 1, "input": ["y x"], "require": ["x == 2"]}]
        limits = {"N": [2, 2], "M": [3, 3], "r": [1, "N"], "c": [1, "M"], "y": [0, "N-1"], "x": [0, "M-1"]}
        shown = self.shown("1", "2", {"version": 2, "input": sections, "limits": limits, "require": ["r == 2"]})
        self.assertIn(
            "The case:\n"
            "  A:                 N = 2, M = 3\n"
            "     0    0 b(10)    r = 2, c = 1\n"
            "   a[0]   0    0     y x:\n"
            "  a: r c               0 2\n"
            "  b: y x\n",
            shown,
        )
        self.gf("report")
        self.assertIn("[0]", (self.here / "gridfuzz-out/report.html").read_text())

    def test_numbers_within_the_tolerance_are_not_marked(self):
        shown = self.shown("1.5 2.5\n", "1.5001 3.5\n", ONE_CELL | {"tolerance": 0.01})
        self.assertRegex(shown, r"1.5 2.5 +1.5 3.5 +-x\n  \(numbers within the tolerance")

    def test_one_character_cells_go_by_character(self):
        self.assertRegex(self.shown("110\n101\n", "110\n111\n"), r"101 +111 +-x-\n")
        self.assertRegex(self.shown("1 0\n", "1 1\n"), r"1 0 +1 1 +--x\n")
        self.assertRegex(self.shown("2 40\n.R.\n", "2 40\n.G.\n"), r"\.R\. +\.G\. +-x-\n")
        timed = ONE_CELL | {"header": "T K", "limits": {"T": [10, 10], "K": [1, 1]}, "columns": 2, "separator": " "}
        self.assertIn("The case:\n  10 1\n  . .\n", self.shown("1", "2", timed))
