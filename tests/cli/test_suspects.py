"""Where a finding points, in the code and in the case."""

import test_report
import json
import re

from common import MARKS, Marks, count_c, count_py, line_of
from test_models import WRONG, Piles, model

FIVE = "if (n == 5)\n        n = 6;"


class Suspects(Marks):
    wants_lines = True

    browse = test_report.Report.browse

    def lines(self, name, text):
        return self.fails(name, text, f"--dir={name}.{len(text)}")["suspect_lines"]

    def test_the_faulty_line_is_named_in_c_and_python(self):
        for name, text in [("a.c", count_c(FIVE)), ("a.py", count_py("if n == 2:\n    n = 6"))]:
            lines = [each["line"] for each in self.fails(name, text)["suspect_lines"]]
            self.assertEqual(sorted(lines[:2]), [line_of(text, "n = 6") - 1, line_of(text, "n = 6")])
        self.gf("report")
        self.assertIn("n = 6;", self.browse()["text"])

    def test_a_change_that_mends_a_few_cases_stands_beside_none_that_mends_all(self):
        text = count_c("int extra = 1;\n if (n == 3) n += 0;\n n += extra;").replace("n += 0", "n = n + 0")
        hints = [each["hint"] for each in self.lines("a.c", text)]
        shares = [int(found[1]) / int(found[2]) for hint in hints if (found := re.search(r"(\d+) of (\d+) failing", hint))]
        self.assertEqual(max(shares), 1)
        self.assertGreater(min(shares), 0.4, hints)

    def test_a_changed_copy_signals_no_process(self):
        bystander = self.start("sleep", "999")
        self.assertTrue(self.lines("a.c", count_c(f"if (n > 99) kill({bystander.pid}, SIGTERM);\n" + FIVE, "#include <signal.h>")))
        self.assertIsNone(bystander.poll())

    def test_a_brief_run_has_the_same_finding_without_them(self):
        whole = self.fails("a.c", count_c(FIVE))
        self.env["GRIDFUZZ_BRIEF"] = "1"
        brief = self.fails("a.c", None, "--dir=brief")
        self.assertEqual((brief["id"], brief.get("suspect_lines", [])), (whole["id"], []))
        self.assertTrue(whole["suspect_lines"])

    def test_so_is_one_that_every_case_runs_alike(self):
        faults = [("a.c", count_c("n *= worth[n % 2];", "static const int worth[] = {1,\n 2};"), "worth[]", "an entry one less"),
                  ("b.cpp", count_c("int m = n;\n int k = m / 2;\n n = k + (m + 1) / 2 + m / 9;", "#include <vector>\nstd::vector<int> v(1);"), "n = k", ""),
                  ("c.c", count_c("int rows = n;\n int columns = 7;\n n = columns;"), "n = columns", "another variable"),
                  ("d.py", count_py("twice = n + n + 2\nn = twice // 2"), "twice = n", "")]
        for name, text, piece, hint in faults:
            found = {each["line"]: each["hint"] for each in self.lines(name, text)[:3]}
            self.assertIn(line_of(text, piece), found, name)
            self.assertIn(hint, found[line_of(text, piece)])

    def test_a_pointer_to_a_function_is_not_taken_for_a_number(self):
        text = count_c(FIVE, "int (*hook)(int), calls; int (*hooks[2])(int);\nvoid call(int (*g)(int), int k) { calls = g(k) + hook(k); }")
        self.assertIn(line_of(text, "n == 5"), [each["line"] for each in self.lines("a.c", text)])

    def test_a_failure_that_the_ranking_build_lacks_is_said_to_have_none(self):
        source = count_c("\n#ifdef __OPTIMIZE__\nn++;\n#endif\n")
        self.assertIn("Note: a.c has no suspect lines", self.gf(*self.words("a.c", source), code=1))

    def test_a_fault_in_a_header_or_a_module_is_named_there(self):
        self.write("dir é/plus.h", "\n\nstatic int plus(int n) { return n + 1; }\n")
        self.write("plus.py", "\n\ndef plus(n): return n + 1\n")
        for name, text, file in [("a.c", count_c("n = plus(n);", '#include "dir é/plus.h"'), "dir é/plus.h"),
                                 ("a.py", count_py("n = plus(n)", "from plus import plus"), "plus.py")]:
            self.assertIn((file, 3), [(each["file"], each["line"]) for each in self.lines(name, text)[:3]])

    def test_mutants_that_never_end_hold_nothing_up(self):
        text = count_c("unsigned k = n;\n while (k != 0) k--;\n n += n > 2;")
        self.assertEqual(self.lines("a.c", text)[0]["line"], line_of(text, "n > 2"))

    def test_mutants_change_no_file_of_the_users(self):
        kept = self.write("kept", "")
        text = count_c(f'if (n > 99) remove("{kept}"), fopen("{kept}2", "w");\n n += n > 2;')
        self.assertEqual(self.lines("a.c", text)[0]["line"], line_of(text, "n > 2"))
        self.assertEqual([file.name for file in self.here.glob("kept*")], ["kept"])

    def test_nor_its_mode(self):
        kept = self.write("kept", "")
        mode = kept.stat().st_mode
        self.lines("a.py", count_py(f'if n > 99: os.chmod("{kept}", 0)\nn += n > 2', "import os"))
        self.assertEqual(kept.stat().st_mode, mode)

    def test_conditions_of_two_statements_are_not_joined(self):
        for name, text in [("a.c", count_c("if (n > 99)\n return 1;\n if (n > 2)\n n++;")),
                           ("a.py", count_py("if n > 99:\n    raise ValueError\nif n > 2:\n    n += 1"))]:
            self.assertNotIn(line_of(text, "n > 99"), [each["line"] for each in self.lines(name, text)], name)

    def test_it_says_when_no_line_stands_out(self):
        finding = self.fails("a.c", count_c('puts("the count:");'))
        self.assertEqual(finding["suspect_lines"], [])
        self.assertIn("No line stands out", self.gf("repro", finding["id"], code=1))

    def test_cells_that_can_be_anything_are_masked(self):
        finding = self.fails("a.c", count_c("n += r == 2 && first == '#';", before='int r, c; char first; scanf("%d %d %c", &r, &c, &first); ungetc(first, stdin);'))
        self.assertEqual(finding["masked_case"], "2 1\n#\n?\n")


class OfModels(Piles):
    wants_lines = True

    def test_the_faulty_line_is_named(self):
        text = model(f"\n{WRONG}\n")
        self.assertEqual(self.finding(*self.words(text))["suspect_lines"][0]["line"], line_of(text, WRONG))

    def test_a_move_is_not_masked_because_the_others_are_illegal(self):
        self.describe(limits={"K": [0, 1], "pile": [0, 2]})
        self.write("naive.c", model(legal="if (*move == 1) return false;"))
        finding = self.finding(*self.words(model("piles[1] = 9;", legal="if (*move == 1) return false;")))
        self.assertEqual((self.moves_of(finding), finding.get("masked_case") or ""), (["0"], ""))

    def test_what_runs_once_is_no_suspect(self):
        table = "static int table[9]; void gridfuzz_setup(void) {\nfor (int i = 0; i < 9; i++) /* once */\ntable[i] = i * i; /* once */\n}"
        self.describe(limits={"K": [0, 2], "pile": [0, 2]})
        self.write("naive.c", model("piles[1] += piles[0] == 2;"))
        self.assertNotIn("once", str(self.finding(*self.words(model(top=table)))["suspect_lines"]))


class Masks(Marks):
    wants_lines = True

    def test_a_cell_is_free_only_if_it_is_free_alone(self):
        self.write("marks.json", json.dumps(MARKS | {"limits": {"R": [4, 4], "C": [4, 4]}}))
        self.assertIn("#", self.fails("a.c", count_c("n += n >= 2;"))["masked_case"])
