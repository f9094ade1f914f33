"""Setting a known finding aside."""

import json


from common import FAULTY, Marks, count_c
from test_models import WRONG, Piles, model

SHIFTS = "\n".join(f"__attribute__((noinline)) int f{i}(int n) {{ return (1 << 16 * n) & 0; }}" for i in range(2))


class OfModels(Piles):
    def ignore(self, finding, **options):
        return self.gf("ignore", finding["id"], "--reason=it is known", **options)

    def test_one_rule_covers_a_macros_reports_and_hides_no_wrong_answer(self):
        source = model("piles[1] += f0(piles[0]) + f1(piles[2]);", SHIFTS)
        self.assertIn("'shift'", self.ignore(self.finding(*self.words(source))))
        tested = self.json(*self.words())["tested"][0]
        self.assertIn("(it is known)", tested["notes"][0])
        self.assertEqual(len(self.json(*self.words(None, "fuzz"), "--engine=libfuzzer")["ignored"]), 1)
        self.assertEqual(self.finding(*self.words(source.replace("piles[1] +=", WRONG + "piles[1] +=")))["kind"], "mismatch")

    def test_an_ignored_item_leaves_the_others_compared(self):
        self.write("naive.c", model(show='gf_show_value(view, "hash", 1);'))
        finding = self.finding(*self.words(model(show='gf_show_value(view, "hash", 2);')))
        self.ignore(finding)
        self.gf(*self.words())
        self.assertIn(f"Ignored: {finding['id']}", self.gf("status"))
        self.gf("repro", finding["id"], code=1)
        self.assertEqual(self.finding(*self.words(model(WRONG, show='gf_show_value(view, "hash", 2);')))["step"], 4)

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
    def test_a_programs_wrong_answers_but_not_its_crash(self):
        finding = self.fails("a.c", count_c("n++;"))
        self.refuses("--reason", "ignore", finding["id"])
        self.gf("ignore", finding["id"], "--reason=later")
        self.assertGreater(self.passes("a.c")["excused"]["ignored"], 50)
        self.assertEqual(self.fails("a.c", count_c("if (++n == 3) abort();"))["kind"], "crash")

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
