"""The rules that the run loop keeps for every command: time, blame and one corpus."""

import json
import os

from common import MARKS, Case, Marks, count_c, long_run_only
from test_models import Piles, model

SPIN = "#include <time.h>\nstatic void spin(double s) { for (clock_t end = clock() + s * CLOCKS_PER_SEC; clock() < end;) {} }"
SANITIZED = "#ifdef __clang__\n#define SANITIZED 1\n#else\n#define SANITIZED 0\n#endif\n"
ONE_CASE = "1 1\n#\n"


class Time(Marks):
    def replay(self, source, timeout, code=0):
        self.write("mine.c", source)
        self.write("one.in", ONE_CASE)
        words = ["replay", "marks.json", "one.in", "--reference=naive.c", "--source=mine.c", f"--timeout={timeout}", "--json"]
        return json.loads(self.gf(*words, code=code))

    def test_waiting_for_a_core_makes_no_hang(self):
        source = count_c("spin(0.15);", SPIN)
        self.replay(source, "10s")  # which builds it
        allowed = os.sched_getaffinity(0)
        self.addCleanup(os.sched_setaffinity, 0, allowed)
        os.sched_setaffinity(0, {min(allowed)})
        for _ in range(3):
            self.start("sh", "-c", "while :; do :; done")
        self.assertEqual(self.replay(source, "0.3s")["tested"][0]["excused"]["timeouts"], 0)

    def test_a_sanitizers_slowness_makes_no_hang(self):
        self.replay(count_c("spin(SANITIZED ? 0.4 : 0.02);", SANITIZED + SPIN), "0.2s")

    @long_run_only
    def test_a_hang_of_the_sanitized_build_alone_names_it(self):
        (finding,) = self.replay(count_c("spin(SANITIZED ? 1e6 : 0);", SANITIZED + SPIN), "0.1s", code=1)["findings"]
        self.assertEqual((finding["kind"], finding["build"]), ("hang", "asan"))
        self.assertIn("though the one that ships answers", finding["summary"])

    def test_the_next_run_starts_with_a_case_that_was_cut_off(self):
        source = count_c('if (n == 7 && getenv("STALL")) pause(); n += n == 7;', "#include <unistd.h>")
        words = self.words("mine.c", source)[:-1]
        notes = self.json(*words, "--time=2s", "--timeout=1h", env=self.env | {"STALL": "1"})["tested"][0]["notes"]
        self.assertRegex(notes[0], "was still running at the end, .* the next run starts with it")
        self.assertIn("a stored case fails", self.gf(*words, "--cases=1", code=1))
        self.assertEqual(list(self.here.glob("gridfuzz-out/unfinished/*/*")), [])

    def test_a_cut_off_case_with_a_far_larger_value_is_no_hang(self):
        self.write("marks.json", json.dumps(MARKS | {"header": "R C N", "limits": {"R": [1, 4], "C": [1, 4], "N": [1, 1000]}}))
        self.write("corpus/marks/a.in", "4 4 1\n####\n####\n####\n####\n")
        self.write("corpus/marks/b.in", "4 4 2\n####\n####\n####\n####\n")
        self.write("corpus/marks/c.in", "4 4 1000\n####\n####\n####\n####\n")
        source = count_c("if (N == 1000) pause();", "#include <unistd.h>", 'int N; if (scanf("%*d %*d %d", &N) != 1) return 1;')
        notes = self.json(*self.words("mine.c", source)[:-1], "--time=2s")["tested"][0]["notes"]
        self.assertIn("was still running at the end", " ".join(notes))

    def test_a_campaign_ends_though_no_case_does(self):
        words = self.words("mine.c", count_c("pause();", "#include <unistd.h>"), "fuzz")
        self.gf(*words, "--timeout=1h", code=2)
        self.assertIn("no case was tested", self.errors)

    def test_a_campaign_keeps_a_large_case_that_seems_to_hang(self):
        self.write("marks.json", json.dumps(MARKS | {"limits": {"R": [1, 150], "C": [1, 150]}}))
        source = count_c("if (ftell(stdin) > 20000) pause();", "#include <unistd.h>")
        self.assertEqual(self.searched(*self.words("mine.c", source, "fuzz"))["kind"], "hang")


class Blame(Piles):
    AFTER_MANY = {"top": "static int cases;", "start": "piles[1] = ++cases > 1000;"}

    def culprit(self, *more):
        finding = self.finding(*self.words(), *more)
        self.assertIn("only after other cases", finding["summary"])
        return finding["kind"], finding["role"]

    def test_a_subject_that_goes_wrong_after_many_cases(self):
        self.write("fast.c", model(**self.AFTER_MANY))
        self.assertEqual(self.culprit(), ("flaky", "subject"))

    def test_a_reference_that_goes_wrong_after_many_cases(self):
        self.write("naive.c", model(**self.AFTER_MANY))
        self.write("fast.c", model())
        self.assertEqual(self.culprit(), ("flaky", "reference"))

    def test_a_single_wrong_answer_goes_to_the_side_that_gave_it(self):
        # Shorter games are also played to list the small cases, and longer ones may end early and start again. Neither play is compared.
        once = f'if (gf_value(input, "K") == 10 && ++cases == 9 && fopen("{self.here}/once", "wx")) piles[1] = 1;'
        self.write("naive.c", model(top="#include <stdio.h>\nstatic int cases;", start=once))
        finding = self.finding(*self.words(model()))
        self.assertEqual((finding["kind"], finding["role"]), ("flaky", "reference"))

    def test_each_side_has_its_own_random_numbers(self):
        source = model(top="static int key; void gridfuzz_setup(void) { key = rand() ^ (int)(drand48() * 1e6); }", show='gf_show_value(view, "key", key ^ piles[0]);')
        self.write("naive.c", source + "\n")
        self.assertEqual(self.json(*self.words(source))["tested"][0]["notes"], [])

    def test_sides_that_disturb_each_other_are_kept_apart_and_still_compared(self):
        def side(name, step=""):
            setup = f'void gridfuzz_setup(void) {{ setenv("SIDE", "{name}", 1); }}'
            return model(step, setup, show=f'gf_show_value(view, "own", *getenv("SIDE") == \'{name}\');')

        self.write("naive.c", side("a"))
        self.assertIn("disturb each other", self.json(*self.words(side("b")), "--cases=200")["tested"][0]["notes"][0])
        self.assertEqual(self.finding(*self.words(side("b", "piles[1] += piles[0] == 2;")))["kind"], "mismatch")

    def test_the_references_garbage_is_not_the_subjects(self):
        self.write("naive.c", model(top="void *volatile kept;", start="kept = memset(malloc(1 << 17), 1, 1 << 17);"))
        self.assertEqual(self.json(*self.words(model()), "--memory=100")["cases"], 3000)


class Corpus(Case):
    """The fault needs a number that no generator would make."""

    def setUp(self):
        super().setUp()
        self.write("pair.json", json.dumps({"version": 2, "input": ["a b"], "limits": {"a": [0, 10**15], "b": [0, 3]}}))
        self.write("sum.sh", "#!/bin/sh\nread a b; echo $b").chmod(0o755)
        self.write("mine.sh", '#!/bin/sh\nread a b; [ "$a $b" = "736251948273645 3" ] && b=0; echo $b').chmod(0o755)

    def words(self, command, *more):
        return [command, "pair.json", "--reference=sum.sh", "--source=mine.sh", "--seed=1", "--jobs=1", *more]

    def test_both_searches_start_from_it(self):
        self.gf(*self.words("check", "--cases=20"))
        self.write("corpus/pair/known.in", "736251948273645 3\n")
        self.finding(*self.words("check", "--cases=1", "--dir=checked"))
        self.finding(*self.words("fuzz", "--time=1s", "--dir=fuzzed"))

    def test_its_cases_are_mutated_and_a_bad_file_is_named(self):
        self.write("corpus/pair/near.in", "736251948273645 1\n")
        self.write("corpus/pair/bad.in", "1 x\n")
        result = self.json(*self.words("check", "--cases=400"), code=1)
        self.assertEqual(self.case_of(result["findings"][0]), "736251948273645 3\n")
        self.assertIn("bad.in:1", result["tested"][0]["notes"][0])


class Seeds(Case):
    @long_run_only
    def test_a_long_run_of_small_cases_fails_on_the_same_one_with_any_number_of_jobs(self):
        glue = """#include <gridfuzz/model.h>
            static uint64_t hash;
            void gridfuzz_start(const gf_input *input) {
                hash = 0;
                for (int i = 0; i < 36; i++) hash = (hash + (uint64_t)gf_grid_of(input, "A").cells[i]) * 0x9E3779B97F4A7C15;
            }
            void gridfuzz_show(gf_view *view) { gf_show_value(view, "hash", (int64_t)(hash + WRONG)); }"""
        self.write("naive.c", glue.replace("WRONG", "0"))
        self.write("fast.c", glue.replace("WRONG", "(hash >> 45 == RARE)"))
        grid = {"grid": "A", "rows": 6, "columns": 6, "cells": [".", "a", "b"]}
        self.write("hash.json", json.dumps({"version": 2, "input": [grid], "flags": "-DRARE=1", "reference": "naive.c", "subjects": {"fast": "fast.c"}}))
        runs = [self.json("check", "hash.json", "--seed=1", "--cases=9000000", f"--jobs={jobs}", f"--dir={jobs}", code=1) for jobs in (1, 3)]
        self.assertGreater(runs[0]["cases"], 1 << 18, "so that neighbours are made")
        self.assertEqual(*[(run["cases"], self.case_of(run["findings"][0])) for run in runs])


class OnlyInSomeProcesses(Piles):
    def after_many(self, what):
        return self.words(model(top="#include <signal.h>\n#include <unistd.h>\nstatic int cases;", start=f"if (++cases == 300) {what};"))

    def test_a_subject_that_stops_itself_hangs(self):
        source = "#include <signal.h>\n#define HALT SIGSTOP\n" + model("if (piles[0] == 3) raise(HALT);")
        self.assertEqual(self.finding(*self.words(source)[:-1], "--time=1s", "--timeout=0.05s")["kind"], "hang")

    def test_a_stall_or_a_kill_that_needs_earlier_cases_is_not_excused(self):
        for number, what in enumerate(["pause()", "raise(SIGKILL)"]):
            finding = self.finding(*self.after_many(what), "--timeout=0.1s", f"--dir={number}")
            self.assertEqual((finding["kind"], finding["role"]), ("flaky", "subject"))

    def test_a_subject_that_disturbs_the_references_next_case(self):
        self.write("naive.c", model(start='piles[1] = getenv("MODE") != NULL;'))
        self.assertIn("disturb each other", self.json(*self.words(model(start='setenv("MODE", "", 1);')), "--cases=50")["tested"][0]["notes"][0])

    def test_a_stall_in_an_audit_is_kept_when_time_runs_out(self):
        source = model("if (cases == 1 && piles[0] == 2) pause();", "#include <unistd.h>\nstatic int cases;", "cases++;")
        notes = self.json(*self.words(source)[:-1], "--time=3s", "--timeout=1h")["tested"][0]["notes"]
        self.assertIn("the next run starts with it", notes[0])

    def test_a_set_up_may_ignore_its_children(self):
        self.gf(*self.words(model(top="#include <signal.h>\nvoid gridfuzz_setup(void) { signal(SIGCHLD, SIG_IGN); }")))
