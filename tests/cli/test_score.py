"""`score`: which planted faults a run would catch."""

import json
import signal

from common import COUNT_C, GRIDFUZZ, MARKS, Case, Marks, count_c, count_py, glob_live, line_of, long_run_only

KERNEL = {"version": 2, "input": ["N", {"grid": "src", "rows": 1, "columns": "N", "type": "float32", "cells": {"min": -9, "max": 9}}],
          "limits": {"N": [1, 9]}, "outputs": [{"grid": "dst", "rows": 1, "columns": "N", "type": "float32"}],
          "reference": {"link": ["both.c"], "call": "naive(dst, src, N)"},
          "subjects": {"fast": {"link": ["both.c"], "call": "fast(dst, src, N)"}}}
BOTH = """typedef float four __attribute__((vector_size(16), aligned(4)));
static float shared(float x) { return x * 3.0f; }
void naive(float *dst, const float *src, int n) { for (int i = 0; i < n; i++) dst[i] = shared(src[i]) + src[i]; }
void fast(float *dst, const float *src, int n) {
    if (n > 99)
        n = n - 1;
    for (int i = 0; i < n; i++) dst[i] = shared(src[i]);
    int i = 0;
    for (; i + 4 <= n; i += 4)
        *(four *)(dst + i) = *(four *)(dst + i) + *(const four *)(src + i);
    for (; i < n; i++)
        dst[i] = dst[i] + src[i];
}
"""
GAME = {"version": 2, "input": ["K", {"repeat": "K", "moves": True, "input": ["x"]}], "limits": {"K": [0, 9], "x": [0, 2]},
        "reference": "naive.py", "subjects": {"fast": "fast.py"}}
LONG_SET_UP = """#include <gridfuzz/model.h>
#include <unistd.h>
static unsigned gains[3], total;
unsigned unseen;
void gridfuzz_setup(void) {
    for (unsigned i = 0; i < 2000000; i++)
        gains[i % 3] = i % 7;
}
void gridfuzz_start(const gf_input *input) { total = 0; }
void gridfuzz_step(const int64_t *move) {
    if (*move > 99)
        sleep(999);
    unseen = *move * 3 + 2;
    total += gains[*move];
}
void gridfuzz_show(gf_view *view) { gf_show_value(view, "total", total); }
"""
SUM = """#include <gridfuzz/model.h>
static long total, last;
void gridfuzz_start(const gf_input *input) {
    total = 0;
}
void gridfuzz_step(const int64_t *move) {
    last = *move;
    while (last != *move) {}
    total += *move;
}
void gridfuzz_show(gf_view *view) { gf_show_value(view, "total", total); }
"""
MODEL = """GAINS = [5, 7, 11]
UNUSED = 4
def gridfuzz_start(case):
    global total
    total = 0
def gridfuzz_step(move):
    global total
    total += GAINS[move[0]]
def gridfuzz_show():
    return {"total": total}
"""


def changes(mutants, line):
    return {mutant["change"]: mutant.get("state", "killed") for mutant in mutants["survivors"] + mutants["kills"] if mutant["line"] == line}


class Programs(Marks):
    def score(self, name, source, *more, **options):
        self.write(name, source)
        return self.json("score", "marks.json", "--reference=naive.c", f"--source={name}", "--seed=1", *more, **options)

    def test_each_fate_is_told_apart_in_c_and_python(self):
        c = count_c(top="static const int ones[] = {1, 9};", after="n = n * ones[0];\nif (n > 99)\nn = n - 2;")
        python = count_py(after="n = n * 1\nif n > 99:\n    n = n - 2")
        for name, source, equivalent in ("a.c", c, "no effect"), ("a.cpp", c, "no effect"), ("a.py", python, "survived"):
            with self.subTest(name):
                mutants = self.score(name, source, "--cases=100")["mutants"]
                self.assertEqual(changes(mutants, line_of(source, "n = n *"))["* becomes +"], "killed")
                self.assertEqual(changes(mutants, line_of(source, "n > 99"))["> becomes >="], equivalent)
                self.assertEqual(changes(mutants, line_of(source, "n - 2"))["2 becomes 3"], "never ran")
                self.assertEqual(mutants["total"], mutants["killed"] + len(mutants["survivors"]))
                if name == "a.c":
                    self.assertEqual(changes(mutants, line_of(source, "ones[]")),
                                     {"entry 0 of ones is one more": "killed", "entry 1 of ones is one more": "survived"})

    def test_no_dropped_call_leaves_an_object_unset(self):
        source = count_c(top="struct Tally { int n; Tally(int n) : n(n) {} void add(int more) { n += more; } };",
                         after="Tally tally = Tally(0); tally.add(n); n = tally.n;")
        dropped = [change for change in changes(self.score("a.cpp", source, "--cases=20")["mutants"], line_of(source, "Tally(0)")) if "call" in change]
        self.assertEqual(dropped, ["the call of add is dropped"])

    @long_run_only
    def test_saved_cases_are_few_and_small_and_kill_as_many(self):
        source = count_c(after="if (n == 13)\nn = 6 + n / 2 + 1;")
        self.refuses("has no case to judge", "score", "marks.json", "--reference=naive.c", f"--source={self.write('a.c', source)}", "--corpus")
        searched = self.score("a.c", source, "--cases=600", "--save")
        self.assertIn(len(searched["saved"]), (1, 2, 3))
        self.assertIn(13, [(self.here / file).read_text().count("#") for file in searched["saved"]])
        judged = self.score("a.c", source, "--corpus")
        self.assertEqual(judged["mutants"]["killed_by_corpus"], searched["mutants"]["killed"])
        self.assertEqual(judged["cases"], len(searched["saved"]))
        self.assertEqual(self.score("a.c", source, "--cases=600", "--save")["saved"], [])
        self.gf("replay", "marks.json", "--reference=naive.c", "--source=a.c")
        share = 100 * judged["mutants"]["killed"] // judged["mutants"]["total"]
        self.score("a.c", source, "--corpus", f"--min={share}")
        self.score("a.c", source, "--corpus", f"--min={share + 1}%", code=1)

    def test_what_has_no_pass_or_no_mutant_has_no_score(self):
        words = ["score", "marks.json", "--reference=naive.c", "--cases=200"]
        self.refuses("fails with no fault planted", *words, f"--source={self.write('a.c', count_c(after='n += n == 3;'))}")
        self.refuses("there is no mutant", *words, "--source=naive.c")
        self.refuses("only source in C, C++ or Python", *words, "--", "cat")
        self.refuses("give one of them", *words, "--source=a.c", "--corpus", "--save")
        self.refuses("from 0 to 100", *words, "--source=a.c", "--min=101")

    def test_a_mutant_that_never_ends_is_killed_and_none_touches_a_file(self):
        source = count_c(after=f'for (int i = 0; i != 2; i++) {{}}\nif (n > 99) remove("{self.write("precious", "")}");')
        mutants = self.score("a.c", source, "--cases=20")["mutants"]
        self.assertEqual(changes(mutants, line_of(source, "i != 2"))["++ is dropped"], "killed")
        self.assertEqual(changes(mutants, line_of(source, "n > 99"))["> is always true"], "survived")
        self.assertTrue((self.here / "precious").exists())

    def test_the_terminal_and_the_page_show_survivors_as_text(self):
        self.write("a.c", count_c(after='if (n > 99) puts("</script><b>\033[2J");'))
        shown = self.gf("score", "marks.json", "--reference=naive.c", "--source=a.c", "--cases=20")
        self.assertIn(f"a.c:{line_of(COUNT_C, 'AFTER')}: if (n > 99)", shown)
        self.assertIn("may be equivalent", shown)
        self.assertNotIn("\033", shown)
        page = self.call("chromium", "--headless", "--no-sandbox", f"--user-data-dir={self.scratch}/browser", "--dump-dom",
                         self.here / "gridfuzz-out/report.html")
        self.assertRegex(page, r'&lt;/script&gt;&lt;b&gt;.*?</div><div class="survivor">.*?\^ ')

    def test_it_ends_on_time_and_on_a_signal(self):
        self.assertTrue(self.score("a.c", count_c(after="n += n > 99;"), "--time=1s")["ran_out_of_time"])
        process = self.start(GRIDFUZZ, "score", "marks.json", "--reference=naive.c", "--source=a.c", "--time=forever")
        self.until(lambda: glob_live(self.scratch, "gridfuzz-*/mutants*"))
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), 128 + signal.SIGINT)
        self.assert_nothing_left()


class Models(Case):
    def test_vectors_and_floats_are_changed_and_what_both_sides_run_is_not(self):
        self.write("k.json", json.dumps(KERNEL))
        self.write("both.c", BOTH)
        mutants = self.json("score", "k.json", "--seed=1", "--cases=200")["mutants"]
        self.assertEqual(changes(mutants, 2) | changes(mutants, 3), {})
        self.assertEqual(changes(mutants, 6)["- becomes +"], "never ran")
        self.assertEqual([changes(mutants, line)["+ becomes -"] for line in (10, 12)], ["killed"] * 2)

    def test_what_python_runs_on_import_is_changed_too(self):
        self.write("g.json", json.dumps(GAME))
        self.write("naive.py", MODEL)
        self.write("fast.py", MODEL + "# the subject\n")
        mutants = self.json("score", "g.json", "--seed=1", "--cases=50")["mutants"]
        self.assertEqual(changes(mutants, 1), {"5 becomes 6": "killed", "7 becomes 8": "killed", "11 becomes 12": "killed"})
        self.assertEqual([(mutant["file"], mutant["line"]) for mutant in mutants["survivors"]], [("fast.py", 2)])

    def test_a_corpus_of_one_case_catches_state_that_is_not_reset(self):
        self.write("sum.json", json.dumps(GAME | {"reference": "naive.c", "subjects": {"fast": "fast.c"}}))
        self.write("naive.c", SUM + "\n")
        self.write("fast.c", SUM)
        # A move of 0 leaves nothing behind. The other cases that `replay` runs do, and that they hang counts for nothing.
        for move, fates in (2, ["killed", "killed"]), (0, ["killed", "no effect"]):
            self.write("corpus/sum/one.in", f"1\n{move}\n")
            mutants = self.json("score", "sum.json", "--corpus")["mutants"]
            lines = line_of(SUM, "total = 0"), line_of(SUM, "last = ")
            self.assertEqual([changes(mutants, line)["the assignment is dropped"] for line in lines], fates)

    def test_a_long_set_up_counts_against_no_mutant_of_other_code(self):
        self.write("g.json", json.dumps(GAME | {"reference": "naive.c", "subjects": {"fast": "fast.c"}}))
        self.write("naive.c", LONG_SET_UP + "\n")
        self.write("fast.c", LONG_SET_UP)
        self.write("corpus/g/one.in", "2\n1\n2\n")
        mutants = self.json("score", "g.json", "--corpus", "--jobs=1", "--timeout=0.2s")["mutants"]
        self.assertEqual(changes(mutants, line_of(LONG_SET_UP, "> 99"))["> is always true"], "killed")  # which ends the process that was set up
        self.assertEqual(set(changes(mutants, line_of(LONG_SET_UP, "unseen =")).values()), {"survived"})

    @long_run_only
    def test_the_core_is_scored_without_the_other_simulations(self):
        mutants = self.json("score", "bomberman", "--seed=1", "--cases=100", "--limit=R=8", "--limit=C=8", "--to=none")["mutants"]
        files = {mutant["file"].split("/core/")[1] for mutant in mutants["kills"] + mutants["survivors"]}
        self.assertIn("bomberman/rows.h", files)
        self.assertEqual([file for file in files if file.startswith(("puyo", "tsu"))], [])
        self.assertGreater(mutants["killed"], 100)


class SmallCases(Marks):
    def test_a_pass_is_complete_only_if_every_case_was_run(self):
        words = ["--limit=R=2", "--limit=C=3", "--cases=1000"]
        tested = self.json(*self.words("a.c", count_c()), *words)
        self.assertEqual((tested["cases"], tested["tested"][0]["exhaustive"]), (2 + 4 + 8 + 4 + 16 + 64, True))
        self.assertIn("Complete: every legal case", self.gf(*self.words("a.c"), *words))
        self.assertFalse(self.passes("a.c", None, *words[:2], "--cases=97")["exhaustive"])

    def test_otherwise_the_smallest_sizes_are_whole(self):
        self.assertEqual(MARKS["limits"]["R"], [1, 4])
        small = self.passes("a.c", count_c(), "--cases=1000")["small_cases"]
        self.assertEqual((small["size"], small["cases"]), (4, 2 + 2 * 4 + 2 * 8 + 3 * 16))


class Depth(Case):
    def test_the_largest_cases_have_every_maximum_with_each_plain_pattern(self):
        grid = {"grid": "g", "rows": "N", "columns": "M", "cells": [".", "#"]}
        self.write("d.json", json.dumps({"version": 2, "input": ["N M K", grid], "limits": {"N M": [1, 30], "K": [0, 99999]}}))
        self.gf("gen", "d.json", "--seed=1", "--count=300", "--out=cases")
        cases = [file.read_text() for file in self.here.glob("cases/*.in")]
        self.assertLessEqual({0, 450, 900}, {text.count("#") for text in cases if text.startswith("30 30 99999\n")})

    def test_large_cases_are_climbed_from(self):
        grid = {"grid": "g", "rows": 100, "columns": 100, "cells": list("ab")}
        self.write("d.json", json.dumps({"version": 2, "input": [grid], "reference": "likeness.c"}))
        self.write("likeness.c", "#include <stdio.h>\nint main(void) { int n = 0; unsigned x = 1;\n"
                   "for (int byte; (byte = getchar()) != EOF; x = x * 1664525 + 1013904223) n += byte == (int)('a' + (x >> 31));\n"
                   'printf("%d\\n", n); }')
        self.gf("gen", "d.json", "--seed=1", "--count=3000", "--out=cases")
        answers = [int(file.read_text()) for file in self.here.glob("cases/*.out")]
        self.assertGreater(max(answers), 5300)  # six standard deviations above a guess
