"""A description that names its code: subjects, flags, validators, checkers and tolerance."""

import json
import platform

from common import MARKS, Case, Marks, count_c, count_py, long_run_only

QUICK = ["--jobs=1", "--seed=1", "--cases=20"]
FUZZ = ["--jobs=1", "--seed=1", "--time=1s", "--engine=libfuzzer"]
WRONG = count_py("n += n >= 2")
FOREIGN = "avx2" if platform.machine() == "aarch64" else "neon"
# Any number of the same parity is right.
PARITY = """import sys
case, output, answer = (open(name).read() for name in sys.argv[1:])
assert int(answer) % 2 == case.count('#') % 2
if int(output) % 2 != int(answer) % 2:
    print('wrong parity', file=sys.stderr)
    sys.exit(1)
"""
ODD_ONLY = "import sys\nif sys.stdin.read().count('#') % 2 == 0: sys.exit('an even count')\n"


class Named(Case):
    def setUp(self):
        super().setUp()
        self.env["PATH"] = "/usr/bin:" + self.env["PATH"]  # the system's Python starts fastest
        self.write("p/naive.py", count_py())
        self.write("p/right.py", count_py())
        self.write("p/wrong.py", WRONG)

    def describe(self, **keys):
        keys = {"reference": "naive.py", "subjects": {"mine": "right.py"}, **keys}
        self.write("p/marks.json", json.dumps(MARKS | {k: v for k, v in keys.items() if v is not None}))

    def check(self, *words, code=0):
        return self.json("check", "p/marks.json", *QUICK, *words, code=code)

    def fails(self, *words):
        return self.finding("check", "p/marks.json", *QUICK, *words)

    def broken(self, message, *words):
        self.refuses(message, "check", "p/marks.json", *QUICK, *words)


class Keys(Named):
    def test_paths_are_from_its_folder_and_options_override(self):
        self.describe()
        self.assertEqual(self.check()["tested"][0]["subjects"], ["mine"])
        self.assertEqual(self.gf("run", "p/marks.json", stdin="1 2\n##\n"), "2\n")
        self.assertEqual(self.fails("--source=p/wrong.py")["subject"], "wrong.py")
        self.check("--source=p/wrong.py", "--reference=p/wrong.py", "--dir=other")

    def test_a_finding_keeps_its_id_when_a_subject_is_added(self):
        self.describe(subjects={"mine": "wrong.py"})
        first = self.fails()
        self.describe(subjects={"more": "right.py", "mine": "wrong.py"})
        self.assertEqual(self.fails("--dir=other")["id"], first["id"])
        self.gf("repro", first["id"], code=1)
        self.write("p/wrong.py", count_py())
        self.gf("repro", "p/marks.json", first["id"])

    def test_programs_that_are_built_and_commands(self):
        self.call("cc", self.write("p/wrong.c", count_c("n += n >= 2;")), "-o", "p/built")
        self.describe(subjects={"mine": "built"})
        self.assertEqual(self.fails()["kind"], "mismatch")
        self.check("--reference=p/built", "--dir=other")
        self.describe(subjects={"mine": {"command": ["python3", "wrong.py"]}})
        self.assertEqual(self.fails("--dir=third", "--cases=8", "--limit=R=4")["kind"], "mismatch")

    def test_flags_and_a_library_that_changes(self):
        def make_library(extra):
            self.call("cc", "-c", "-fPIC", self.write("p/extra.c", f"int extra(void) {{ return {extra}; }}"), "-o", "p/extra.o")
            self.call("ar", "rcs", "p/libextra.a", "p/extra.o")

        self.write("p/my include/extra.h", "int extra(void);\n")
        self.write("p/mine.c", count_c("n += extra() + MORE;", "#include <extra.h>"))
        self.describe(subjects={"mine": "mine.c"}, flags="-I 'my include' -DMORE=0 -L. -lextra -std=c++20")
        make_library(0)
        self.check()
        self.fails("--flags=-I'p/my include' -DMORE=1 p/extra.o", "--dir=other")
        make_library(1)
        self.fails()

    def test_linked_variants_and_objects(self):
        self.write("p/glue.c", """#include <string.h>
            int count(const char *text, size_t size);
            void gridfuzz_solve(FILE *out, const char *input) { fprintf(out, "%d\\n", count(input, strlen(input)) + MORE); }""")
        self.write("p/count.c", "int count(const char *t, unsigned long s) { int n = 0; while (s--) n += *t++ == '#'; return n; }")
        self.call("cc", "-c", "-fPIC", "p/count.c", "-o", "p/count.o")
        self.describe(subjects={name: {"link": ["glue.c", "count.o"], "flags": f"-DMORE={more}"} for name, more in [("bad", 1), ("good", 0)]})
        self.assertEqual(self.fails()["subject"], "bad")
        self.check("--only=good")
        self.assertEqual(len(self.status()["findings"]), 1)

    def test_slips_are_refused(self):
        for message, keys in [
            ("reference: gone.py: no such file", {"reference": "gone.py"}),
            ("subjects: expected", {"subjects": ["right.py"]}),
            ("subjects.a: unknown key 'flag'", {"subjects": {"a": {"link": ["a.c"], "flag": ""}}}),
            ("subjects.a: command: is empty", {"subjects": {"a": {"command": []}}}),
            ("unknown CPU feature 'axv2'", {"subjects": {"a": {"link": ["a.c"], "needs": ["axv2"]}}}),
            ("no subject runs on this CPU", {"subjects": {"a": {"link": ["a.c"], "needs": [FOREIGN]}}}),
            ("flags: a quote is not closed", {"flags": "-I'a"}),
            ("tolerance: expected", {"tolerance": "small"}),
            ("not both", {"tolerance": 0.1, "checker": "right.py"}),
        ]:
            self.describe(**keys)
            self.broken(message)
        self.describe()
        self.broken("unknown subject 'nine'", "--only=nine")
        self.broken("another subject is given", "--only=mine", "--source=p/right.py")
        self.refuses("for code of your own", "check", "puyo", "--tolerance=0.1")


class Answers(Named):
    def test_tolerance(self):
        self.write("p/right.py", count_py("n = n * (1 + 5e-7) + 1e-9"))
        self.describe(tolerance=1e-6)
        self.check()
        self.assertIn("not within 1e-07", self.fails("--tolerance=1e-7")["summary"])
        for number, printed in enumerate(["'nan'", "'inf'", "''", "f'{n} {n}'", "hex(n)"]):
            self.write("p/right.py", count_py(f"n = {printed}"))
            self.fails(f"--dir=out{number}", "--cases=1")

    def test_a_checker_decides(self):
        self.write("p/parity.py", PARITY)
        self.write("p/right.py", count_py("n += 2"))
        self.describe(checker="parity.py")
        self.check("--cases=10")
        self.write("cases/a.in", "1 2\n##\n")
        self.write("cases/a.out", "8\n")
        self.gf("replay", "p/marks.json", "cases")
        finding = self.fails("--source=p/wrong.py")
        self.assertIn("wrong parity", finding["summary"])
        self.assertEqual(self.case_of(finding).count("#"), 2)

    def test_a_checker_that_fails(self):
        self.describe(checker="checker.py")
        for source in ["import sys; sys.exit(3)", "raise ValueError"]:
            self.write("p/checker.py", source)
            self.broken("The case:\n")
        self.gf("fuzz", "p/marks.json", *FUZZ, code=2)
        self.assertIn("The case:\n", self.errors)

    def test_without_a_reference(self):
        self.describe(reference=None, subjects={"mine": "wrong.py"})
        self.assertIn("answers went unchecked", self.gf("check", "p/marks.json", *QUICK))
        self.assertIn("answers went unchecked", self.gf("fuzz", "p/marks.json", *FUZZ))
        self.write("cases/a.in", "1 2\n##\n")
        self.assertIn("answers went unchecked", self.gf("replay", "p/marks.json", "cases"))
        self.write("cases/a.out", "2\n")
        self.assertIn("a.out", self.gf("replay", "p/marks.json", "cases", code=1))
        self.assertNotIn("unchecked", self.gf("replay", "p/marks.json", "cases", "--source=p/right.py"))
        self.refuses("cannot be shrunk", "shrink", "p/marks.json", "cases/a.in")
        self.refuses("--reference", "corpus", "add", "p/marks.json", "cases/a.in", "--name=a")
        self.write("p/wrong.py", count_py("assert n < 2"))
        self.assertEqual(self.fails()["kind"], "crash")


class Validators(Named):
    def test_nobody_sees_a_refused_case(self):
        seen = self.here / "seen"
        spy = f"if n % 2 == 0: open({str(seen)!r}, 'w')"
        self.write("p/odd.py", ODD_ONLY)
        self.write("p/naive.py", count_py(spy))
        self.write("p/right.py", count_py(spy))
        self.write("p/wrong.py", count_py(spy + "\nn += n >= 2"))
        self.describe(validator="odd.py")
        self.assertEqual(self.check()["cases"], 20)
        self.gf("fuzz", "p/marks.json", *FUZZ)
        self.assertEqual(self.case_of(self.fails("--source=p/wrong.py")).count("#"), 3)
        self.gf("gen", "p/marks.json", "--out=cases", "--count=5")
        self.write("cases/even.in", "1 2\n##\n")
        output = self.gf("replay", "p/marks.json", "cases")
        self.assertIn("5 of 5 cases pass", output)
        self.assertIn("even.in: the validator odd.py refuses it: an even count", output)
        self.refuses("an even count", "repro", "p/marks.json", "cases/even.in")
        self.assertFalse(seen.exists())

    def test_earlier_times_are_validated_too(self):
        seen = self.here / "seen"
        self.write("p/late.py", "import sys; sys.exit(input().split()[2] != '3')")
        self.write("p/wrong.py", f"if input().split()[2] != '3': open({str(seen)!r}, 'w')\nprint(-1)")
        self.describe(header="R C T", limits=MARKS["limits"] | {"T": [1, 3]}, clock="T", validator="late.py")
        self.fails("--source=p/wrong.py")
        self.assertFalse(seen.exists())

    def test_a_refused_finding_is_obsolete(self):
        self.write("p/odd.py", ODD_ONLY)
        self.write("p/right.py", count_py("n += n == 2"))
        self.describe()
        self.fails("--cases=300")
        self.check("--validator=p/odd.py")
        self.assertIn("is obsolete", self.errors)

    def test_one_that_refuses_all_or_dies(self):
        self.write("p/never.c", '#include <stdio.h>\nint main(void) { fputs("never", stderr); return 3; }')
        self.describe(validator="never.c")
        self.broken("For example:\n")
        self.refuses("refuses it: never", "fuzz", "p/marks.json", *FUZZ)
        self.write("p/dies.py", "import os; os.kill(os.getpid(), 11)")
        self.broken("the validator dies.py fails", "--validator=p/dies.py")


class SideBySide(Named):
    def setUp(self):
        super().setUp()
        self.write("p/twin.py", WRONG)
        self.write("p/dies.py", count_py("assert n < 2"))
        foreign = {"link": ["absent.c"], "needs": [FOREIGN]}
        self.describe(subjects={"a": "right.py", "b": "wrong.py", "c": "twin.py", "d": "dies.py", "e": foreign})

    @long_run_only
    def test_a_finding_says_who_agrees(self):
        findings = self.check(code=1)["findings"]
        self.assertEqual([finding["subject"] for finding in findings], ["b", "c", "d"])
        self.assertEqual(findings[0]["agreement"], "With naive.py: a. Another answer: b, c. No answer: d.")
        self.assertIn("Not run, since this CPU cannot: e.", self.gf("check", "p/marks.json", *QUICK, "--only=a,e"))

    def test_one_that_finishes_no_case_is_no_pass(self):
        self.write("p/slow.py", count_py("time.sleep(100)"))
        self.describe(subjects={"a": "right.py", "slow": "slow.py"})
        self.gf("check", "p/marks.json", "--jobs=1", "--time=200ms", "--timeout=1m", code=2)
        self.assertIn("no case was tested in slow", self.errors)

    def test_fuzz_and_replay_run_them_all(self):
        findings = self.json("fuzz", "p/marks.json", *FUZZ, "--time=2s", "--only=a,b", code=1)["findings"]
        self.assertEqual({finding["agreement"] for finding in findings}, {"With naive.py: a. Another answer: b."})
        self.write("cases/a.in", "1 2\n##\n")
        output = self.gf("replay", "p/marks.json", "cases", code=1)
        self.assertIn("Another answer: b, c.", output)
        self.assertIn("--only b", output)
        self.refuses("--only NAME", "repro", "p/marks.json", "cases/a.in")
        self.gf("repro", "p/marks.json", "cases/a.in", "--only=b", code=1)


class NoQuietPass(Marks):
    def notes(self, *words):
        return " ".join(self.passes(*words)["notes"])

    def test_a_slip_in_the_validator_is_no_refusal(self):
        self.write("legal.py", "import sys\nif '#' in sys.stdin.read(): misspelt")
        self.refuses("NameError", *self.words("a.c", count_c()), "--validator=legal.py")

    def test_a_tolerance_forgives_no_two_whole_numbers(self):
        self.write("naive.c", count_c("n += 1000000;"))
        self.fails("a.c", count_c("n += 1000001;"), "--tolerance=1e-3")
        self.passes("b.c", count_c('printf("%d.0", n + 1000001); return 0;'), "--tolerance=1e-3", "--dir=b")
        self.passes("c.c", count_c('printf("+0"); n += 1000000;'), "--tolerance=1e-3", "--dir=c")

    def test_a_checkers_exception_is_a_verdict_only_if_it_is_meant(self):
        for number, (line, code) in enumerate([("[][0]", 2), ("assert False", 1), ("raise ValueError('no')", 1)]):
            self.write("judge.py", f"import sys\nif open(sys.argv[2]).read() != open(sys.argv[3]).read():\n    {line}\n")
            self.gf(*self.words("a.c", count_c("n++;")), "--checker=judge.py", f"--dir={number}", code=code)

    def test_kattiss_validators_of_input_and_output(self):
        self.write("legal.sh", "#!/bin/sh\ngrep -q '##' && exit 43; exit 42").chmod(0o755)
        self.write("judge.sh", '''#!/bin/sh
            read got; [ $((got % 2)) = $(($(cat "$2") % 2)) ] && exit 42
            echo wrong parity >"$3judgemessage.txt"; exit 43''').chmod(0o755)
        judges = ["--validator=legal.sh", "--checker=judge.sh", "--cases=20"]
        self.passes("a.c", count_c("n += 2;"), *judges)
        self.assertIn("wrong parity", self.fails("a.c", count_c("n = 0;"), *judges)["summary"])

    def test_a_copy_of_the_reference_is_named(self):
        self.assertIn("same code as the reference", self.notes("other/a.c", (self.here / "naive.c").read_text()))
        self.assertNotIn("same code", self.notes("b.c", count_c("n += 0;")))

    def test_polygons_answers_are_checked(self):
        self.write("tests/01", "1 2\n##\n")
        self.write("tests/01.a", "2\n")
        self.write("a.c", count_c("n++;"))
        for path in "tests", "tests/01":
            self.gf("replay", "marks.json", path, "--source=a.c", code=1)
        self.gf("replay", "marks.json", "tests", "--source=naive.c")

    def test_ndebug_does_not_reach_the_checker(self):
        self.write("judge.c", "#include <assert.h>\nint main(void) { assert(0); }")
        self.refuses("judge.c", *self.words("a.c", count_c("n++;")), "--checker=judge.c", "--flags=-DNDEBUG")

    def test_only_cannot_be_given_twice(self):
        self.refuses("given twice", "check", "marks.json", "--only=a", "--only=b")

    def test_a_pass_says_why_it_shows_little(self):
        self.assertIn("agree within 0.5", self.notes("a.c", count_c(), "--tolerance=0.5"))
        self.write("naive.c", "int main(void) {}")
        self.assertRegex(self.notes("naive.c"), "is the reference itself.*printed nothing")

    def test_a_wrong_answer_stays_open_without_a_reference(self):
        self.fails("a.c", count_c("n++;"))
        self.finding("check", "marks.json", "--source=a.c", "--cases=5")

    def test_a_built_program_with_ubsan_makes_a_finding(self):
        self.write("a.c", count_c("volatile int most = 2147483647; most += n;"))
        self.call("gcc", "-fsanitize=undefined", "a.c", "-o", "built")
        self.assertEqual(self.fails("built")["kind"], "sanitizer")
