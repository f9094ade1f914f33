"""What `check`, `gen` and the engines learn from their cases."""

import json

from common import GRIDFUZZ, Case, long_run_only

# How many cells agree with one picture that no pattern resembles.
LIKENESS = """#include <stdio.h>
int main(void) {
    int n = 0, at = 0;
    for (int byte; (byte = getchar()) != EOF;)
        if (byte != '\\n') n += byte == "abcbaccabbcacbab"[at++];
    printf("%d\\n", ANSWER);
}
"""

SECRET = [(at, cell) for at, cell in enumerate("abcb\nacca\nbbca\ncb") if cell != "\n"]


class Learning(Case):
    def setUp(self):
        super().setUp()
        grid = {"grid": "g", "rows": 4, "columns": 4, "cells": list("abc")}
        self.write("like.json", json.dumps({"version": 2, "input": [grid], "reference": "like.c"}))
        self.write("like.c", LIKENESS.replace("ANSWER", "n"))

    def found_alike_with_any_jobs(self, source):
        shown = [self.gf("check", "like.json", f"--source={source}", "--seed=1", "--cases=30000", f"--jobs={jobs}", f"--dir={jobs}", code=1)
                 for jobs in (1, 3)]
        self.assertEqual(shown[0].split("\n")[0], shown[1].split("\n")[0])

    def test_check_climbs_to_the_largest_answer_and_gen_with_it(self):
        self.write("a.c", LIKENESS.replace("ANSWER", "n - n / 16"))
        self.found_alike_with_any_jobs("a.c")
        self.gf("gen", "like.json", "--seed=1", "--count=5000", "--out=cases")
        self.assertIn("16\n", {file.read_text() for file in self.here.glob("cases/*.out")})

    def test_it_climbs_on_a_queue_that_only_the_test_of_a_loop_measures(self):
        queue = "volatile int head = 0, tail = 1; while (head < tail) { int first = !head; head = tail; tail += first * n; }"
        self.write("like.c", LIKENESS.replace("ANSWER", "0"))
        self.write("a.c", LIKENESS.replace("ANSWER", "n / 16").replace("    printf", f"{queue}\n    printf"))
        self.assertEqual(self.finding("check", "like.json", "--source=a.c", "--seed=1", "--cases=20000")["kind"], "mismatch")

    @long_run_only
    def test_it_follows_the_branches_of_c_and_python_where_the_answer_says_nothing(self):
        self.write("like.c", LIKENESS.replace("ANSWER", "0"))
        self.write("a.c", '#include <stdio.h>\nint main(void) { volatile char s[20]; volatile int n = 0; fread((char *)s, 1, 20, stdin);\n'
                   + "".join(f"if (s[{at}] == '{cell}') {{ n++;\n" for at, cell in SECRET) + 'puts("1"); return 0;' + "}" * len(SECRET) + 'puts("0"); }')
        self.write("a.py", "s = open(0).read()\nn = 0\n" + "".join(f"{' ' * i}if s[{at}] == '{cell}':\n" for i, (at, cell) in enumerate(SECRET[:9]))
                   + " " * 9 + "n = 1\nprint(n)\n")
        for source, cases in ("a.c", 30000), ("a.py", 8000):
            finding = self.finding("check", "like.json", f"--source={source}", "--seed=1", f"--cases={cases}", f"--dir={cases}")
            self.assertEqual(finding["kind"], "mismatch")

    def test_it_follows_the_branches_of_a_model(self):
        glue = "#include <gridfuzz/model.h>\nstatic volatile int n, x;\nvoid gridfuzz_show(gf_view *v) { gf_show_value(v, \"x\", x); }\n" \
               "void gridfuzz_start(const gf_input *in) { const volatile int32_t *s = gf_grid_of(in, \"g\").cells; x = n = 0; %s }\n"
        self.write("like.c", glue % "")
        self.write("a.c", glue % ("".join(f"if (s[{at - at // 5}] == '{cell}') {{ n++;" for at, cell in SECRET) + "x = 1;" + "}" * len(SECRET)))
        self.found_alike_with_any_jobs("a.c")


class Comparisons(Case):
    """An input of values alone, two of which must be just so."""

    FAULT = "(a == 738291734 && b == 55512347)"
    PROGRAM = '#include <stdio.h>\nvolatile int a, b;\nint main(void) { scanf("%%d %%d", &a, &b); printf("%%d\\n", %s); }\n'
    MODEL = """#include <gridfuzz/model.h>
        static volatile int64_t a, b;
        void gridfuzz_start(const gf_input *in) { a = gf_value(in, "a"), b = gf_value(in, "b"); }
        void gridfuzz_show(gf_view *view) { gf_show_value(view, "x", %s); }"""

    def test_both_engines_solve_them_in_programs_and_models(self):
        self.write("two.json", json.dumps({"version": 2, "input": ["a b"], "limits": {"a b": [0, 10**9]}}))
        for name, text, engine in [("a", self.PROGRAM, "afl"), ("b", self.PROGRAM, "libfuzzer"), ("c", self.MODEL, "afl"), ("d", self.MODEL, "libfuzzer")]:
            self.write("right.c", text % "0")
            self.write("wrong.c", text % self.FAULT)
            campaign = self.start(GRIDFUZZ, "fuzz", "two.json", "--reference=right.c", "--source=wrong.c", f"--engine={engine}", "--jobs=2", f"--dir={name}")
            (finding,) = self.until(lambda: self.status(name)["findings"])
            campaign.terminate()
            campaign.wait()
            self.assertEqual((finding["kind"], self.case_of(finding)), ("mismatch", "738291734 55512347\n"))
            self.assertIn("comparisons", [worker["build"] for worker in self.status(name)["workers"]])
