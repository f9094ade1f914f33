"""Descriptions of version 2: sections, lists and dependent limits."""

import json

from common import EXAMPLES, Case, count_c, long_run_only

ROBOT = EXAMPLES / "robot"
FAULT = ["--reference", ROBOT / "naive.c", "--source", ROBOT / "jump.c", "--seed=1"]
SHARKS = {"input": ["N M", {"repeat": "M", "input": ["r c z"], "distinct": ["r c"], "increasing": "z"}],
          "limits": {"N": [3, 9, 2], "M": [0, "N*N"], "r c": [1, "N"], "z": [1, 500]}}


class Described(Case):
    def describe(self, keys):
        return self.write("problem.json", json.dumps({"version": 2, **keys}))

    def cases(self, keys, count=300):
        self.gf("gen", self.describe(keys), f"--count={count}", "--seed=1", "--out=cases")
        return [[line.split() for line in file.read_text().splitlines()] for file in (self.here / "cases").glob("*.in")]


class Cases(Described):
    def test_lists_obey_their_rules_and_are_empty_and_full(self):
        shares = set()
        for (n, m), *rounds in ([[int(word) for word in line] for line in case] for case in self.cases(SHARKS)):
            self.assertIn(n, (3, 5, 7, 9))
            self.assertEqual(len({(r, c) for r, c, _ in rounds if 1 <= r <= n and 1 <= c <= n}), m)
            self.assertEqual([z for *_, z in rounds], sorted({z for *_, z in rounds}))
            shares.add(m / n / n)
        self.assertLessEqual({0, 1}, shares)

    def test_all_values_reach_an_end_together_and_all_lists_their_length(self):
        lists = {"repeat": "T", "input": ["K", {"repeat": "K", "input": ["x"], "inline": True}]}
        cases = self.cases({"input": ["T", lists], "limits": {"T": [3, 6], "K": [4, 30], "x": [1, 10**6]}}, 1000)
        values = [[int(x) for line in case[2::2] for x in line] for case in cases]
        self.assertIn([10**6] * 180, values)
        self.assertIn({1}, map(set, values))

    def test_an_empty_list_within_a_line_leaves_no_space(self):
        lists = [{"repeat": "k", "input": ["x"]}, {"repeat": "1-k", "input": ["y"]}]
        self.cases({"input": [{"repeat": 2, "inline": True, "input": ["k", *lists]}], "limits": {"k": [0, 1], "x y": [1, 9]}}, 30)
        for file in (self.here / "cases").glob("*.in"):
            self.assertRegex(file.read_text(), r"\A\d \d \d \d\n\Z")

    @long_run_only
    def test_a_tight_product_and_a_sum_over_rounds_reach_their_limits(self):
        keys = {"input": ["T", {"repeat": "T", "input": ["N M"]}], "limits": {"T": [1, 30], "N M": [2, 10**6]}, "require": ["sum(N*M) <= 1000000"]}
        cases = [[int(n) * int(m) for n, m in rounds] for _, *rounds in self.cases(keys)]
        self.assertLessEqual(max(map(sum, cases)), 10**6)
        self.assertGreater(sum(sum(case) > 900000 and len(case) > 2 for case in cases), 30)
        self.write("a.c", count_c())
        self.write("over.in", "2\n1000 600\n1000 401\n")
        self.refuses("over.in:3", "repro", "problem.json", "over.in", "--source=a.c")
        for wrong in "sum(N) == 9", "1 + sum(N) <= 9", "sum(T) <= 9", "sum(0-N) <= 9":
            self.refuses("require[0]", "gen", self.describe(keys | {"require": [wrong]}))

    def test_a_case_is_shown_as_text_to_paste(self):
        shown = self.gf("check", ROBOT / "robot.json", *FAULT, code=1)
        self.assertIn("As text:\n" + next(self.here.glob("gridfuzz-out/findings/*/case.in")).read_text(), shown)

    def test_equations_are_solved_at_every_size(self):
        for equation in "a+b+c == N", "a*b == N", "a*a+b == N && c > 0":
            keys = {"input": ["N", "a b c"], "limits": {"N": [1, 10**6], "a b c": [0, "N"]}, "require": [equation]}
            cases = [dict(zip("Nabc", map(int, n + abc))) for n, abc in self.cases(keys, 200)]
            self.assertTrue(all(eval(equation.replace("&&", "and"), {}, case) for case in cases))
            self.assertGreater(sum(case["N"] > 10000 for case in cases), 10, equation)
            self.shell("rm -r cases")

    def test_values_reach_the_edges_of_a_requirement(self):
        keys = {"input": ["a b c"], "limits": {"a b c": [1, 10**9]}, "require": ["a+b <= 1000000", "c < 9 || c == 777777"]}
        cases = [[int(word) for word in case[0]] for case in self.cases(keys, 1000)]
        self.assertGreater(len({a for a, b, _ in cases if a + b == 10**6}), 5)
        self.assertIn(777777, [c for *_, c in cases])

    def test_a_start_is_on_a_free_cell_and_a_value_is_in_one_piece(self):
        grid = {"grid": "A", "rows": "N", "columns": "N", "cells": [".", "#"], "border": "#", "connected": "."}
        keys = {"input": ["N r c", grid], "limits": {"N": [3, 9], "r c": [0, "N-1"]}, "require": ["A[r][c] == '.'"]}
        for (_, r, c), *rows in self.cases(keys):
            free = {(y, x) for y, (row,) in enumerate(rows) for x, cell in enumerate(row) if cell == "."}
            queue = [(int(r), int(c))]
            self.assertIn(queue[0], free)
            for y, x in queue:
                if (y, x) in free:
                    free.remove((y, x))
                    queue += [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]
            self.assertEqual(free, set())


class Findings(Described):
    def test_the_example_shrinks_to_one_command_over_one_wall(self):
        finding = self.finding("check", ROBOT / "robot.json", *FAULT)
        self.assertRegex(self.case_of(finding), r"^(1 3\n\.#\.|3 1\n\.\n#\n\.)\n\d \d 1\n[UDLR] 2\n$")
        self.shell(finding["repro"], code=1)

    def test_several_test_cases_with_a_checker(self):
        peaks = EXAMPLES / "peaks"
        self.gf("check", peaks / "peaks.json", "--cases=100", "--seed=1")
        wrong = self.write("wrong.c", (peaks / "last.c").read_text().replace("highest = -10", "highest = 0"))
        finding = self.finding("check", peaks / "peaks.json", "--seed=1", "--source", wrong)
        self.assertRegex(self.case_of(finding), r"^1\n(1 2|2 1)\n-9\s-8\n$")

    def test_the_engines_find_it_too(self):
        self.json("fuzz", ROBOT / "robot.json", *FAULT, "--time=4s", "--jobs=1", code=1)

    def test_values_that_must_stay_equal_are_lowered_together(self):
        source = count_c(before='int a, b; scanf("%d %d", &a, &b); if (a == b && a > 700) return 1;')
        self.describe({"input": ["a b"], "limits": {"a b": [1, 10**9]}})
        finding = self.finding("check", "problem.json", "--seed=1", "--reference", self.write("naive.c", count_c()), "--source", self.write("mine.c", source))
        self.assertEqual(self.case_of(finding), "701 701\n")


class Layers(Described):
    def test_a_row_is_cut_from_every_layer(self):
        grid = {"grid": "A", "layers": "Z", "rows": "Y", "columns": 1, "cells": [".", "#"]}
        problem = self.describe({"input": ["Y Z", grid], "limits": {"Y Z": [1, 9]}})
        self.write("none.c", 'int main(void) { puts("0"); }')
        self.write("pillar.c", """int main(void) { int y, z, found = 0; char a[99]; scanf("%d %d", &y, &z);
            for (int i = 0; i < y * z; i++) { scanf(" %c", a + i); found |= i > y && i % y && a[i] == 35 && a[i - y] == 35 && a[i - 1] != 35 && a[i - y - 1] == 35; }
            printf("%d", found); }""")
        self.write("corpus/problem/deep.in", "5 3\n" + "\n".join("......##....#..") + "\n")
        finding = self.finding("check", problem, "--reference=none.c", "--source=pillar.c", "--cases=1", "--seed=1")
        self.assertEqual(self.case_of(finding).split(), ["2", "2", "#", "#", ".", "#"])


class Refusals(Described):
    def test_the_least_whole_number_is_told_its_bound(self):
        self.refuses("2^62", "gen", self.describe({"input": ["a"], "limits": {"a": [-2**63, 0]}}))

    def test_a_bad_description_is_refused_by_key(self):
        deep = "N"
        for _ in range(5):
            deep = {"repeat": 2, "input": [deep]}
        for keys, message in [
            ({"limits": {"N": [1, "M"], "M": [1, 2]}}, "limits.N: 'M' is not a value that comes earlier"),
            ({"require": ["N < Q"]}, "require[0]: 'Q' is not a value"),
            ({"require": ["1 < N < 5"]}, "require[0]: join two comparisons"),
            ({"require": ["(" * 99 + "N" + ")" * 99]}, "require[0]: is nested more than 32 deep"),
            ({"require": ["N > M + 99"]}, 'require[0] "N > M + 99": no case was found'),
            ({"require": ["pow(99, N + 5) > 0"]}, "require[0]: overflows"),
            ({"limits": {"N": [0, 9], "M": [0, "9 / N"]}}, "limits.M: divides by zero"),
            ({"limits": {"N": [1, 99], "M": [0, "pow(2, N)"]}}, "limits.M: can overflow"),
            ({"limits": {"N M X": [1, 9]}}, "limits.X: the input has no such value"),
            ({"input": ["N", {"repeat": "N * 999999", "input": ["M"]}]}, "input[1].repeat: can reach 8999991"),
            ({"input": [{"repeat": 10, "input": ["N M"], "distinct": ["N"]}]}, 'input[0].distinct "N": no case was found'),
            ({"input": ["M", deep]}, "repeats are nested more than 4 deep"),
        ]:
            with self.subTest(message):
                self.refuses(message, "gen", self.describe({"input": ["N M"], "limits": {"N M": [1, 9]}} | keys))

    def test_a_bad_file_is_refused_by_line_and_a_pasted_one_is_read(self):
        words = ["run", self.describe(SHARKS), "case.in", "--reference", self.write("echo.py", "print(open(0).read(), end='')")]
        for text, message in [
            ("4 0\n", "case.in:1:1: N is 4, but must be from 3 to 9, in steps of 2"),
            ("3 1\n1 4 1\n", "case.in:2:3: c is 4, but must be from 1 to 3"),
            ("3 2\n1 1 1\n1 1 2\n", "case.in:3:1: the case breaks the description's input[1].distinct"),
            ("3 2\n1 1 2\n1 2 1\n", "case.in:3:1: z must increase"),
            ("3 2\n1 1 1\n", "case.in:3:1: the input ends before r"),
            ("3 0\n1 1 1\n", "case.in:2:1: the case is complete"),
        ]:
            self.write("case.in", text)
            self.refuses(message, *words)
        self.write("case.in", "Sample input\r\n```\r\n 3, 1\r\n\r\n1\t2 7 \r\n```".encode("utf-16"))
        self.assertEqual(self.gf(*words), "3 1\n1 2 7\n")
