"""Setting a known finding aside."""

import json


from common import FAULTY, MARKS, Marks, count_c, long_run_only
from test_models import WRONG, Piles, model

SHIFTS = "\n".join(f"__attribute__((noinline)) int f{i}(int n) {{ return (1 << 16 * n) & (1 << 17 * n) & 0; }}" for i in range(2))


class OfModels(Piles):
    def ignore(self, finding, **options):
        return self.gf("ignore", finding["id"], "--reason=it is known", **options)

    def test_one_rule_covers_a_macros_reports_and_hides_no_wrong_answer(self):
        source = model("piles[1] += f0(piles[0]) + f0(piles[2]);", SHIFTS)
        self.assertIn("'shift'", self.ignore(self.finding(*self.words(source))))
        tested = self.json(*self.words())["tested"][0]
        self.assertIn("(it is known)", tested["notes"][0])
        self.assertEqual(len(self.json(*self.words(None, "fuzz"), "--engine=libfuzzer")["ignored"]), 1)
        self.assertEqual(self.finding(*self.words(source.replace("piles[1] +=", WRONG + "piles[1] +=")))["kind"], "mismatch")

    def test_a_report_in_another_function_still_fails(self):
        self.describe(subjects={"fast": "fast.cpp"})
        self.write("fast.cpp", model("piles[1] += n::f0(piles[0]) + n::f1(piles[2]);", f"namespace n {{ {SHIFTS} }}"))
        for _ in range(2):
            self.ignore(self.finding(*self.words()))
        self.gf(*self.words())

    def test_an_ignored_item_leaves_the_others_compared(self):
        self.write("naive.c", model(show='gf_show_value(view, "hash", 1);'))
        finding = self.finding(*self.words(model(show='gf_show_value(view, "hash", 2);')))
        self.ignore(finding)
        self.gf(*self.words())
        self.assertIn(f"Ignored: {finding['id']}", self.gf("status"))
        self.gf("repro", finding["id"], code=1)
        self.assertEqual(self.finding(*self.words(model(WRONG, show='gf_show_value(view, "hash", 2);')))["step"], 4)

    def test_a_name_that_one_side_lacks_hides_no_other(self):
        hint = 'gf_show_value(view, "hint", 1);'
        for number, (in_reference, in_subject) in enumerate([(hint, ""), ("", hint)]):
            self.write("naive.c", model(show=in_reference))
            folder = f"--dir={number}"
            finding = self.finding(*self.words(model(show=in_subject)), folder)
            self.assertIn("fast: hint", self.gf("ignore", finding["id"], "--reason=known", folder))
            self.gf(*self.words(), folder)
            self.assertEqual(self.finding(*self.words(model(WRONG, show=in_subject)), folder)["step"], 4)
            (self.here / "gridfuzz-ignore.json").unlink()

    def test_a_run_with_nothing_left_to_compare_is_no_pass(self):
        self.ignore(self.finding(*self.words(model(WRONG))))
        self.refuses("all that naive.c shows is ignored", *self.words())
        self.shell("rm -r gridfuzz-ignore.json gridfuzz-out")
        self.ignore(self.finding(*self.words(model("\n#ifdef __clang__\nabort();\n#endif\n"))))
        self.refuses("ended in a failure that is ignored", *self.words(), "--cases=25")

    def test_an_ignored_crash_hides_no_earlier_step_and_no_other_cause(self):
        known = "\n#ifdef __clang__\nif (piles[0] + piles[1] + piles[2] == 3) abort();\n#endif\n"
        count = 'gf_show_value(view, "K", k);'
        parts = {"top": "static int64_t k;", "start": 'k = gf_value(input, "K");'}
        self.write("naive.c", model(show=count, **parts))
        self.ignore(self.finding(*self.words(model(known, show=count, **parts))))
        wrong = model("if (k == 9) k++;" + known, show=count, **parts)
        self.assertEqual(self.finding(*self.words(wrong), "--dir=wrong", "--cases=200")["step"], 1)
        freed = "if (k == 2) { volatile int *p = malloc(4); free((void *)p); (void)*p; }"
        finding = self.finding(*self.words(model(freed + known, show=count, **parts)), "--dir=freed", "--cases=200")
        self.assertIn("heap-use-after-free", finding["summary"])

    def test_a_check_stays_on_in_another_file_of_the_same_name(self):
        self.describe(subjects={"a": "a/fast.c", "b": "b/fast.c"})
        for folder in "ab":
            self.write(f"{folder}/fast.c", model("piles[1] += f0(piles[0]);", SHIFTS))
        self.assertIn("a/fast.c", self.ignore(self.finding(*self.words(), "--only=a")))
        self.assertEqual(self.finding(*self.words())["subject"], "b")
        self.assertIn("In all, 1 open finding: ", self.gf(*self.words(), code=1))

    def test_an_ignored_crash_hides_no_other_and_comes_back_without_its_rule(self):
        deaths = "\n".join(f"__attribute__((noinline)) void {name}(void) {{ abort(); }}" for name in ("known", "other"))
        known = "\n#ifdef __clang__\nif (piles[0] == 4 && piles[1] == 0) known();\n#endif\n"
        finding = self.finding(*self.words(model(known, deaths)))
        self.ignore(finding)
        self.assertGreater(self.json(*self.words(), "--cases=150")["tested"][0]["excused"]["ignored"], 3)
        self.assertIn("other", self.finding(*self.words(model(known + "if (piles[2] == 4 && piles[1] == 4) other();", deaths)))["summary"])
        (self.here / "gridfuzz-ignore.json").unlink()
        self.assertIn(finding["id"], [each["id"] for each in self.json(*self.words(model(known, deaths)), code=1)["findings"]])


class OfOthers(Marks):
    @long_run_only
    def test_where_only_gcc_builds_a_report_in_another_function_still_fails(self):
        self.write("a.cpp", count_c("int only_gcc[n + 1]{}; n += only_gcc[0] + f0(n) + f1(n);", SHIFTS.replace("f0(int n) {", "f0(int n) { n = n == 2 ? n : 0;")))
        for _ in range(2):
            self.gf("ignore", self.fails("a.cpp")["id"], "--reason=known")
        self.assertGreater(self.passes("a.cpp")["excused"]["ignored"], 0)

    def test_a_programs_wrong_answer_is_ignored_on_its_own_cases_alone(self):
        self.write("marks.json", json.dumps(MARKS | {"limits": {"R": [1, 1], "C": [1, 2]}}))
        finding = self.fails("a.c", count_c("n += n == 2;"))
        self.refuses("--reason", "ignore", finding["id"])
        self.assertIn("1 known case alone", self.gf("ignore", finding["id"], "--reason=later"))
        self.assertGreater(self.passes("a.c", None, "--dir=elsewhere")["excused"]["ignored"], 0)
        rules = json.loads((self.here / "gridfuzz-ignore.json").read_text())
        del rules["ignored"][0]["cases"]
        self.write("gridfuzz-ignore.json", json.dumps(rules | {"version": 1}))
        self.passes("a.c")
        self.assertNotEqual(self.fails("a.c", count_c("n++;"))["id"], finding["id"])
        self.assertEqual(self.fails("a.c", count_c("if (n == 2) abort();"), "--dir=crash")["kind"], "crash")

    def test_a_crash_in_both_builds_takes_one_rule_and_hides_no_other_in_the_shipped_one(self):
        self.gf("ignore", self.fails("a.c", count_c("if (n == 2) abort();"))["id"], "--reason=later")
        self.passes("a.c")
        source = count_c("if (n == 2) abort();\n#ifndef __clang__\nif (n == 1) abort();\n#endif")
        self.assertEqual(self.fails("a.c", source)["build"], "optimized")

    def test_a_simulations_own_implementations(self):
        words = ["check", "faulty_puyo", "--seed=1", "--cases=300", "--jobs=1"]
        self.env["GRIDFUZZ_FAULT"] = "no_square"
        finding = self.finding(*words, program=FAULTY)
        self.gf("ignore", finding["id"], "--reason=later", program=FAULTY)
        later = json.loads(self.shell(f"'{FAULTY}' {' '.join(words)} --json || true"))
        self.assertNotIn(finding["id"], [each["id"] for each in later["findings"]])
        self.assertGreater(later["tested"][0]["excused"]["ignored"], 0)

    def test_the_reference_cannot_be_ignored_and_a_bad_file_is_refused(self):
        self.write("naive.c", count_c("abort();"))
        self.refuses("is in the reference", "ignore", self.fails("a.c", count_c())["id"], "--reason=no")
        self.write("gridfuzz-ignore.json", json.dumps({"version": 1, "ignored": [{"sim": "marks", "signature": "x"}]}))
        self.refuses('ignored[0]: needs a "sim" and a "reason"', *self.words("a.c"))
