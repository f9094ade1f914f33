"""What a pass is worth."""

import json
import subprocess

import test_report
from common import GRIDFUZZ, Marks, count_c, count_py, line_of
from test_toolchains import mock
from test_models import Piles, model

NEVER = "if (n > 16)\n        n = 0;"


class Coverage(Marks):
    wants_lines = True

    browse = test_report.Report.browse

    def run_with(self, command, name, text, *words):
        self.write(name, text)
        return [command, "marks.json", "--reference=naive.c", f"--source={name}", *words]

    def test_lines_that_never_ran_are_listed_by_every_command(self):
        text = count_c(NEVER)
        self.write("cases/a.in", "1 1\n#\n")
        for words in (["check", "--cases=50"], ["replay", "cases"], ["fuzz", "--time=1s", "--engine=libfuzzer"]):
            (covered,) = self.json(*self.run_with(words[0], "a.c", text, *words[1:]), "--lcov=a.info")["coverage"]
            self.assertEqual((covered["file"], covered["missed"]), ("a.c", [line_of(text, "n = 0;\n    printf")]))
            self.assertIn(f"DA:{covered['missed'][0]},0\n", (self.here / "a.info").read_text())
            self.assertIn(f"LF:{covered['lines']}\nLH:{covered['lines'] - 1}\n", (self.here / "a.info").read_text())
        self.assertIn(f"Not run: a.c:{covered['missed'][0]}.", self.gf(*self.run_with("check", "a.c", text, "--cases=50")))

    def test_annotations_that_python_keeps_for_later_are_no_lines(self):
        """From 3.14 on, they are a function of this name."""
        self.write("cases/a.in", "1 1\n#\n")
        text = count_py(before="def __annotate__():\n    return {}")
        self.assertEqual(self.json(*self.run_with("replay", "a.py", text, "cases"))["coverage"][0]["missed"], [])

    def test_a_childs_lines_count(self):
        self.write("cases/a.in", "1 1\n#\n")
        forks = count_c("if (fork() == 0) {\n    n++;\n    _exit(0);\n}\nwait(NULL);", "#include <unistd.h>\n#include <sys/wait.h>")
        pool = count_py("with multiprocessing.get_context('fork').Pool(1) as pool:\n    n = pool.apply(same, [n])", "import multiprocessing\ndef same(x):\n    return x")
        for name, text in ("a.c", forks), ("a.py", pool):
            self.assertEqual(self.json(*self.run_with("replay", name, text, "cases"))["coverage"][0]["missed"], [], name)

    def test_a_templates_line_counts_once_for_each_run(self):
        text = count_c("n = same(n) + same(0L);", "template <class T> T same(T x) {\n    return x;\n}")
        self.write("cases/a.in", "1 1\n#\n")
        self.gf(*self.run_with("replay", "a.cpp", text, "cases"), "--lcov=a.info")
        self.assertIn(f"DA:{line_of(text, 'return x')},2\n", (self.here / "a.info").read_text())

    def test_a_gcov_that_fails_takes_one_line(self):
        mock(self, "gcov", 'echo "version B22, prefer B53"; echo "-: 0:Source:a.c"; exit 3')
        (note,) = self.json(*self.run_with("check", "a.c", count_c() + "\n\n", "--cases=5"))["tested"][0]["notes"]
        self.assertRegex(note, "gcc's version: version B22, prefer B53$")

    def test_the_page_shows_the_source_as_text(self):
        text = count_c(NEVER + ' /* </script><b> */')
        self.gf(*self.run_with("fuzz", "a.c", text, "--time=1s", "--engine=libfuzzer"))
        self.write("a.c", "")
        self.gf("report")
        page = self.browse()["text"]
        self.assertRegex(page, r"a.c: \d+ of \d+ lines ran")
        self.assertRegex(page, r"\b%d\s*0\s*n = 0; /\* </script><b> \*/" % line_of(text, "n = 0; /*"))

    def test_python_too(self):
        text = count_py("if n > 16:\n    n = 0")
        (covered,) = self.json(*self.run_with("check", "a.py", text, "--cases=5"))["coverage"]
        self.assertEqual(covered["missed"], [line_of(text, "n = 0")])

    def test_a_run_warns_when_nearly_all_answers_are_the_same(self):
        words = self.run_with("check", "a.c", count_c(), "--cases=300", "--seed=1")
        self.assertNotIn("Warning", self.gf(*words))
        self.write("naive.c", count_c("n = n == 16;"))
        self.write("a.c", count_c("n /= 16;"))
        self.assertRegex(self.gf(*words), r'Answers: [12] different; \d+% are "0". Warning: nearly all')
        self.assertEqual(self.json(*words)["tested"][0]["answers"]["commonest"], "0")


class Files(Marks):
    wants_lines = True

    def test_lcov_replaces_only_its_own_kind_of_file(self):
        for _ in range(2):
            self.passes("a.c", count_c(), "--lcov=lines.info")
        self.gf(*self.words("a.c"), "--lcov=a.c", code=2)
        self.assertIn("a.c: is no lcov file", self.errors)
        self.assertEqual((self.here / "a.c").read_text(), count_c())

    def test_cases_that_all_fail_are_merged(self):
        self.write("cases/one.in", "1 1\n#\n")
        self.write("a.c", count_c("n++;"))
        said = self.gf("corpus", "merge", "marks.json", "cases", "--reference=naive.c", "--source=a.c", "--to=kept")
        self.assertIn("1 added, 0 dropped.\n1 of the cases failed", said)


class Time(Marks):
    # Sleep is sampled, and on a busy machine a sample that ends in a wait for a core does not count.
    SLOW = count_c("if (n > 11) usleep(400000);", "#include <unistd.h>")

    def test_the_slowest_case_is_named(self):
        slowest = self.passes("a.c", self.SLOW)["slowest"]
        self.assertGreaterEqual(slowest["seconds"], 0.15)
        self.gf("gen", "marks.json", "--reference=naive.c", "--seed=1", "--count=60", "--out=cases")
        self.assertGreater(int((self.here / f"cases/{int(slowest['case'].split()[1]):04}.out").read_text()), 11)

    def test_the_search_climbs_on_time(self):
        grid = {"grid": "g", "rows": 3, "columns": 4, "cells": list("abc")}
        self.write("like.json", json.dumps({"version": 2, "input": [grid], "reference": "zero.c"}))
        self.write("zero.c", count_c())
        self.write("a.c", count_c('usleep(n == 12 ? 1200000 : n > 6 ? (n - 6) * 4000 : 0); n = 0;', "#include <unistd.h>")
                   .replace("byte == '#'", 'byte == "abcb acca bbca "[at++]').replace("int n = 0", "int n = 0, at = 0"))
        self.assertEqual(self.finding("check", "like.json", "--source=a.c", "--seed=1", "--cases=20000", "--time-limit=1s")["kind"], "slow")

    def test_a_campaign_starts_from_the_largest_cases(self):
        shape = {"version": 1, "header": "R C", "limits": {"R": [1, 200], "C": [1, 200]}, "rows": "R", "columns": "C", "cells": [".", "#"]}
        self.write("wide.json", json.dumps(shape))
        self.write("a.c", count_c("if (r * c > 39000) usleep(700000);", "#include <unistd.h>", 'int r, c; scanf("%d %d", &r, &c);'))
        words = ["fuzz", "wide.json", "--reference=naive.c", "--source=a.c", "--time-limit=0.3s", "--time=3s", "--jobs=1", "--seed=1"]
        self.assertEqual(self.finding(*words)["kind"], "slow")

    def test_a_slow_case_stays_open_until_it_is_quick(self):
        source = self.SLOW.replace("400000", "700000")
        finding = self.fails("a.c", source, "--time-limit=0.5s")
        self.assertEqual(finding["kind"], "slow")
        self.assertIn("the limit is 0.5 s", self.shell(finding["repro"], code=1))
        self.assertEqual(self.fails("a.c", source + "\n", "--cases=1")["id"], finding["id"])
        self.passes("a.c", count_c())
        self.refuses("--time-limit is for a program", "check", "puyo", "--time-limit=1s")


class OfModels(Piles):
    wants_lines = True

    def test_lines_are_counted(self):
        text = model("\nif (piles[0] > 4)\n piles[0] = 0;\n")
        self.assertEqual(self.json(*self.words(text))["coverage"][0]["missed"], [line_of(text, "piles[0] = 0")])


class Variety(Piles):
    def both(self, source, command="check"):
        self.write("naive.c", source + "\n")
        return self.words(source, command)

    def test_views_that_show_nothing_are_no_pass(self):
        filled = 'memcpy(gf_show_cells(view, "piles", 1, 3), piles, sizeof piles);'
        for show, cause in [('gf_show_cells(view, "piles", 1, 1 + piles[0]);', "no shown value ever varied"),
                            ('*gf_show_reals(view, "x", 1, 1) = piles[0] + piles[1] + piles[2] == 0 ? k : (k % 2 ? 1 : -1) * __builtin_nan("");', "no shown value ever varied"),
                            ('gf_show_value(view, "K", k);', "no step ever changed a view")]:
            source = model(top="static int64_t k;", start='k = gf_value(input, "K");').replace(filled, show)
            self.refuses(cause, *self.both(source), "--cases=9000")
            self.assertIn(f"Warning: in naive.c, {cause}", self.gf(*self.words(), "--cases=100"))
        for seconds in 2, 4, 8, 16, 32, 64:  # a busy machine needs longer for a thousand cases
            done = subprocess.run([GRIDFUZZ, *self.words(None, "fuzz"), f"--time={seconds}s"], cwd=self.here, env=self.env, capture_output=True, text=True)
            if done.returncode != 0:
                break
        self.assertEqual(done.returncode, 2, done.stdout)
        self.assertIn("no step ever changed a view", done.stderr)

    def test_games_that_are_nearly_all_short_are_warned_of(self):
        self.assertIn("100% of the games ended within 2 moves", self.gf(*self.both(model(legal="if (piles[0] + piles[1] + piles[2] == 2) return false;"))))

    def test_one_item_that_never_varies_is_warned_of(self):
        for command in "check", "fuzz":
            shown = self.gf(*self.both(model(show='gf_show_value(view, "score", 0);'), command))
            self.assertIn("Warning: 'score' never varied", shown)
            self.assertNotIn("'piles'", shown)

    def test_few_cases_are_warned_of_and_rounding_is_named(self):
        self.assertIn("so few cases", self.gf(*self.words(model()), "--cases=299"))
        self.assertNotIn("Warning", self.gf(*self.words(), "--cases=300"))
        show = '*gf_show_reals(view, "x", 1, 1) = '
        self.write("naive.c", model(show=show + "0.3;"))
        self.assertIn("set a tolerance", self.finding(*self.words(model(show=show + "0.1 + 0.2;")))["summary"])
