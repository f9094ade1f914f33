"""No failure is dropped, nothing is cut, and a pass says what it covered."""

import json
import os
import re
import signal

from common import GRIDFUZZ, MARKS, PATIENCE, Marks, count_c, count_py, glob_live, long_run_only
from test_models import Piles, model

RARE = "3 4\n#..#\n.##.\n#.##\n"  # which 60 cases of seed 1 do not have


class Kept(Marks):
    def test_check_answers_for_what_an_earlier_run_left_open(self):
        earlier = self.fails("mine.c", count_c("n += n == 3;"))
        shown = self.gf(*self.words("mine.c"), "--cases=1", code=1)
        self.assertIn(f"Still open:\n\n{earlier['id']}", shown)
        self.passes("mine.c", count_c())
        self.assertIn(f"{earlier['id']} is fixed", self.errors)

    def test_a_crash_that_becomes_a_wrong_answer_is_not_fixed(self):
        crash = self.fails("mine.c", count_c("if (n == 3) abort();"))
        self.assertEqual(self.fails("mine.c", count_c("n += n == 3;"), "--cases=1")["id"], crash["id"])
        self.assertIn("now as a mismatch", self.errors)

    def test_a_fix_of_the_shrunk_case_alone_leaves_a_finding(self):
        first = self.fails("mine.c", count_c("n += n >= 3;"), "--cases=400", "--seed=5")
        folder = (self.here / first["case"]).parent
        self.write(folder / "original.in", RARE)
        second = self.fails("mine.c", count_c("n += n == 7;"), "--cases=1")
        self.assertTrue((folder / "fixed").exists())
        self.assertEqual(self.case_of(second).count("#"), 7)

    def test_a_new_seed_shows_its_own_case_and_keeps_it_with_the_known_finding(self):
        known = self.fails("mine.c", count_c("n += n == 5;"))
        shown = self.gf(*self.words("mine.c", count_c("n += n == 5 || n == 1;")), code=1)
        self.assertIn("The case:\n  1 1\n  #\n", shown)
        self.assertIn(f"The open finding {known['id']} fails in the same way", shown)
        self.assertIn("printed 2", self.shell(shown.splitlines()[-1], code=1))

    def interrupt_while_shrinking(self, number):
        source = count_py(f"if n > 4: open('{self.here}/seen', 'a').write('x'); time.sleep(0.3); n = 0")
        process = self.start(GRIDFUZZ, *self.words("slow.py", source))
        self.until(lambda: glob_live(self.here, "gridfuzz-out/findings/*/case.in"))
        process.send_signal(number)
        return process.wait(PATIENCE)

    def test_ctrl_c_while_shrinking_keeps_the_case_and_names_the_seed(self):
        self.assertEqual(self.interrupt_while_shrinking(signal.SIGINT), 1)
        self.assertRegex((self.here / "log").read_text(), "(?s)of seed 1 fails.*Shrinking was cut short")

    def test_kill_while_shrinking_keeps_the_case(self):
        self.interrupt_while_shrinking(signal.SIGKILL)
        self.assertGreater(self.case_of(self.finding("status")).count("#"), 4)

    def test_a_failure_is_saved_before_it_is_confirmed(self):
        """The second failure never ends, so the kill comes while the first is being confirmed."""
        seen = self.here / "seen"
        source = count_py(f"if n == 2: again = os.path.exists('{seen}'); open('{seen}', 'a').write('x'); time.sleep(99 * again); n = 0")
        process = self.start(GRIDFUZZ, *self.words("mine.py", source), "--timeout=forever")
        self.until(lambda: seen.exists() and seen.read_text() == "xx")
        process.kill()
        self.assertIn("/pending/", self.finding("status")["case"])
        self.assertEqual(self.case_of(self.fails("mine.py", count_py("n += n == 2"), "--cases=1")).count("#"), 2)
        self.assertEqual(list(self.here.glob("gridfuzz-out/pending/*")), [])

    def test_ctrl_c_with_nothing_found_is_no_pass(self):
        process = self.start(GRIDFUZZ, *self.words("naive.c"), "--cases=999999999")
        self.until(lambda: "cases" in (self.here / "log").read_text())
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(PATIENCE), 130)
        self.assertIn("Interrupted, after", (self.here / "log").read_text())

    def test_a_single_wrong_answer_in_a_campaign_is_a_flaky_finding(self):
        source = count_c(f'FILE *runs = fopen("{self.here}/runs", "a"); fputc(0, runs); n += ftell(runs) == 90;')
        self.assertEqual(self.finding(*self.words("mine.c", source, "fuzz"), "--time=4s")["kind"], "flaky")

    def test_a_time_out_that_does_not_repeat_is_counted(self):
        source = count_py(f"if n == 2 and not os.path.exists('{self.here}/seen'): open('{self.here}/seen', 'w'); time.sleep(99)")
        self.assertEqual(self.passes("mine.py", source)["excused"], {"timeouts": 1, "kills": 0, "warm_only": 0})
        self.assertFalse((self.here / "gridfuzz-out").exists())

    def test_an_edited_limit_keeps_the_corpus_and_the_findings(self):
        finding = self.searched(*self.words("mine.c", count_c("n += n == 9;"), "fuzz"))
        corpus = len(list(self.here.glob("gridfuzz-out/corpus/*/*")))
        self.write("marks.json", json.dumps(MARKS | {"limits": {"R": [1, 5], "C": [1, 4]}}))
        again = self.json(*self.words("mine.c", None, "fuzz"), "--time=100ms", code=1)
        self.assertEqual([each["id"] for each in again["findings"]], [finding["id"]])
        self.assertGreaterEqual(*[target["corpus"] for target in again["targets"].values()], corpus)
        self.write("marks.json", json.dumps(MARKS | {"limits": {"R": [1, 2], "C": [1, 2]}}))
        self.passes("mine.c")
        self.assertEqual([each["id"] for each in self.json("status")["obsolete"]], [finding["id"]])

    def test_a_lower_limit_on_the_command_line_hides_no_finding(self):
        self.fails("mine.c", count_c("n += n == 5;"))
        self.fails("mine.c", None, "--limit=R=1")

    def test_merge_keeps_both_cases_of_one_id_and_passes_over_stray_files(self):
        self.write("parts/wrong.h", "#define WRONG 2\n")
        first = self.fails("mine.c", count_c("n += n == WRONG;", '#include "parts/wrong.h"'), "--dir=a")
        self.write("parts/wrong.h", "#define WRONG 5\n")
        self.assertEqual(self.fails("mine.c", None, "--dir=b")["id"], first["id"])
        for part in "findings", "corpus", "machines":
            self.write(f"b/{part}/notes.txt", "")
        for _ in range(2):
            self.assertEqual(len(self.json("merge", "a", "b", "--dir=all", code=1)["findings"]), 1)
        self.assertEqual(len(list(self.here.glob("all/**/parts/wrong.h"))), 2)
        self.assertEqual(self.case_of(self.fails("mine.c", None, "--dir=all", "--cases=1")).count("#"), 5)


class Whole(Marks):
    @long_run_only
    def test_a_long_name_that_is_not_utf8_is_still_the_subjects(self):
        name = os.fsdecode(b"\xb1" * 150 + b".c")
        finding = self.searched(*self.words(name, count_c("n += n == 2;"), "fuzz"))
        self.assertEqual((finding["kind"], finding["role"]), ("mismatch", "subject"))
        self.assertEqual(self.fails(name, None, "--cases=1")["id"], finding["id"])
        self.write("two.in", "1 2\n##\n")
        self.shell(self.finding("replay", "marks.json", "two.in", "--reference=naive.c", "--source", name)["repro"], code=1)

    def test_a_subject_called_reference_is_not_the_reference(self):
        self.write("reference", "#!/bin/sh\nexit 3\n").chmod(0o755)
        words = ["check", "puyo", "--cases=1", "--", "./reference"]
        self.assertEqual(self.finding(*words)["role"], "subject")
        self.assertEqual(len(self.json(*words, code=1)["findings"]), 1)

    def test_a_report_survives_any_use_of_standard_error(self):
        stray = "int few[2] = {0}; n += few[n];"
        chatty = self.fails("chatty.c", count_c(stray, before='for (int i = 0; i < 9999; i++) fputs("runtime error: no\\n", stderr);'))
        self.assertIn("index 2 out of bounds", chatty["summary"])
        self.assertEqual((self.here / chatty["case"]).with_name("log.txt").read_text().count("error: no"), 9999)
        self.assertIn("out of bounds", self.fails("closed.c", count_c(stray, before="fclose(stderr);"))["summary"])

    def test_a_case_of_over_a_megabyte_is_fuzzed_whole(self):
        shape = {"version": 1, "rows": 300, "columns": 300, "cells": {"min": 10**12, "max": 10**12 + 1}, "separator": " "}
        self.write("marks.json", json.dumps(shape))
        self.write("naive.c", count_c().replace("'#'", "'1'"))
        source = count_c(top="long at;").replace("byte == '#'", "++at < 1250000 && byte == '1'")  # all but the end
        words = [word for word in self.words("mine.c", source, "fuzz") if "engine" not in word]
        result = self.json(*words, code=1)
        self.assertGreater(len(self.case_of(result["findings"][0])), 1 << 20)
        self.assertIn("afl takes inputs of at most 1048576 bytes", " ".join(result["tested"][0]["notes"]))
        self.refuses("at most 1048576 bytes", *words, "--engine=afl")

    def test_a_time_out_may_be_of_any_length(self):
        self.passes("naive.c", None, "--timeout=forever")
        self.gf("fuzz", "puyo", "--time=1s", "--jobs=1", "--timeout=forever")


class Claims(Marks):
    def test_a_short_run_still_reaches_the_limits(self):
        tested = self.json("check", "bomberman", "--cases=10", "--seed=1", "--", GRIDFUZZ, "run", "bomberman")["tested"][0]
        self.assertEqual(tested["largest"]["cells"], 200 * 200, tested)

    def test_a_slow_subject_reaches_them_too_and_says_where_it_stopped(self):
        slow = ["--", "sh", "-c", f"sleep 0.2; exec '{GRIDFUZZ}' run bomberman"]
        shown = self.gf("check", "bomberman", "--time=3s", "--cases=5000", "--jobs=1", "--seed=1", *slow)
        self.assertRegex(shown, r"Stopped on time, after \d+ of 5,000 cases.\n  Grids: up to the full 200 x 200")

    def test_time_ends_a_case_that_has_no_time_out(self):
        self.write("mine.py", count_py("time.sleep(9999 * (n >= 3))"))
        for command in "check", "fuzz":
            shown = self.gf(*self.words("mine.py", None, command), "--time=4s", "--timeout=forever")
            self.assertIn("was still running at the end, and has no verdict", shown)

    def test_it_names_its_builds_and_what_it_forgave(self):
        tested = self.passes("mine.c", count_c('puts("");', before='freopen("in.txt", "r", stdin);').replace("int main", "void main"))
        self.assertEqual(tested["builds"], ["asan", "optimized"])
        self.assertEqual(tested["made_by"][1], "gcc -std=gnu11 -O2")
        for forgiven in "void main", "from in.txt", "line breaks":
            self.assertIn(forgiven, " ".join(tested["notes"]))
        self.assertEqual(self.passes("right.c", count_c())["notes"], [])

    def test_a_hang_of_a_slow_starter_is_shrunk(self):
        script = "sleep 0.2; n=$(tr -cd '#' | wc -c); [ $n -lt 2 ] || sleep 999; echo $n"
        words = [word for word in self.words("") if "--source" not in word]
        finding = self.finding(*words, "--cases=4", "--timeout=1s", "--limit=R=2", "--limit=C=2", "--", "sh", "-c", script)
        self.assertEqual(len("".join(self.case_of(finding).split()[2:])), 2)

    def test_a_subject_issues_no_workflow_command(self):
        self.env["GITHUB_ACTIONS"] = "true"
        commands = r"print('\u3000::stop-commands::a\n##[error]b', file=sys.stderr); raise KeyError('##[error]c')"
        for more in [], ["--json"]:
            log = self.gf(*self.words("mine.py", count_py(commands)), *more, code=1) + self.errors
            self.assertEqual(re.findall(r"(?m)^\s*::[\w-]+|##\[", log), ["::error"])
        self.assertIn("##[error]c", self.fails("mine.py")["summary"])
        self.gf(*self.words("bad.c", '#error "##[error]d"'), code=2)
        self.assertNotIn("##[", self.errors)


class EveryCommandAgrees(Piles):
    def test_a_flaky_finding_stays_open_until_its_own_side_changes(self):
        once = f'if (++cases == 9 && fopen("{self.here}/once", "wx")) piles[1] = 1;'
        finding = self.finding(*self.words(model(top="#include <stdio.h>\nstatic int cases;", start=once)))
        self.write("naive.c", model(top="/* edited */"))
        self.assertEqual(self.finding("repro", finding["id"])["id"], finding["id"])
        self.gf(*self.words(), code=1)
        self.write("fast.c", model())
        self.gf("repro", finding["id"])
        self.gf(*self.words())

    def test_a_mended_data_file_closes_its_finding(self):
        setup = '#include <stdio.h>\nstatic int bonus; void gridfuzz_setup(void) { fscanf(fopen("table", "r"), "%d", &bonus); }'
        self.write("table", "1")
        finding = self.finding(*self.words(model("piles[1] += bonus;", setup)))
        self.write("table", "0")
        self.gf("repro", finding["id"])
        self.gf(*self.words())

    def test_with_its_data_as_it_was_a_finding_stays_open(self):
        self.write("table", "1")
        self.env["BONUS"] = "1"
        setup = '#include <stdio.h>\nstatic int bonus; void gridfuzz_setup(void) { fopen("table", "r"); bonus = *getenv("BONUS") - 48; }'
        finding = self.finding(*self.words(model("piles[1] += bonus;", setup)))
        self.env["BONUS"] = "0"
        self.gf("repro", finding["id"], code=1)
        self.write("table", "2")
        self.gf("repro", finding["id"])
