"""Models: an engine's glue, held to a reference in one process, step by step."""

import json
import re
import shutil

import test_report
from common import CACHE, EXAMPLES, Case, live_files_with, long_run_only

# Stones go on three piles, which hold four each.
PILES = {"version": 2, "input": ["K", {"repeat": "K", "moves": True, "input": ["pile"]}],
         "limits": {"K": [0, 14], "pile": [0, 2]}, "reference": "naive.c", "subjects": {"fast": "fast.c"}}
MODEL = """#include <gridfuzz/model.h>
#include <stdlib.h>
#include <string.h>
TOP
static int32_t piles[3];
void gridfuzz_start(const gf_input *input) { memset(piles, 0, sizeof piles); START }
bool gridfuzz_legal(const int64_t *move) { LEGAL return piles[*move] < 4; }
void gridfuzz_step(const int64_t *move) { if (piles[*move]++ == 4) abort(); STEP }
void gridfuzz_show(gf_view *view) { SHOW memcpy(gf_show_cells(view, "piles", 1, 3), piles, sizeof piles); }
"""
WRONG = "if (piles[0] == 3 && piles[2] == 1) piles[1] = 7;"


def model(step="", top="", start="", legal="", show=""):
    parts = {"STEP": step, "TOP": top, "START": start, "LEGAL": legal, "SHOW": show}
    text = MODEL
    for name, code in parts.items():
        text = text.replace(name, code)
    return text


class Piles(Case):
    def setUp(self):
        super().setUp()
        self.describe()
        self.write("naive.c", model(top="/* the reference */"))

    def describe(self, **keys):
        self.write("piles.json", json.dumps(PILES | keys))

    def words(self, source=None, command="check"):
        if source:
            self.write("fast.c", source)
        return [command, "piles.json", "--seed=1", "--jobs=1", "--cases=3000" if command == "check" else "--time=2s"]

    def moves_of(self, finding):
        return sorted(self.case_of(finding).split()[1:])


class Games(Piles):
    browse = test_report.Report.browse

    def test_games_are_legal_and_go_to_their_end(self):
        self.assertEqual(self.json(*self.words(model()))["tested"][0]["largest"]["steps"], 12)
        self.gf("gen", "piles.json", "--count=200", "--seed=1", "--out=cases")
        games = [file.read_text().split()[1:] for file in (self.here / "cases").glob("*.in")]
        self.assertEqual(max(game.count(pile) for game in games for pile in "012"), 4)
        self.assertEqual(self.json("replay", "piles.json", "cases")["cases"], 200)
        self.write("five.in", "6\n1\n0\n0\n0\n0\n0\n")
        self.refuses("move 6 (0) is not legal, says naive.c", "repro", "piles.json", "five.in")

    def test_a_subject_that_refuses_a_legal_move(self):
        finding = self.finding(*self.words(model(legal="if (*move == 2 && piles[0] == 2) return false;")))
        self.assertEqual((finding["step"], self.moves_of(finding)), (2, list("00")))
        self.assertIn("the move (2) is legal in naive.c, and not in fast", self.gf("repro", finding["id"], code=1))
        self.refuses("take gridfuzz_legal out", "ignore", finding["id"], "--reason=no")

    def test_a_subject_that_allows_an_illegal_move(self):
        """Among so many moves, a game has few sweeps."""
        self.describe(limits={"K": [0, 14], "pile": [0, 999]})
        self.write("naive.c", model(legal="if (*move > 2) return false;"))
        finding = self.finding(*self.words(model(legal="if (*move > 2) return *move == 777 && piles[1] == 2;")))
        self.assertEqual(self.moves_of(finding), list("11"))
        self.assertIn("the move (777) is legal in fast, and not in naive.c", finding["summary"])

    def test_without_a_reference_games_are_played_on_the_subject(self):
        self.write("piles.json", json.dumps({key: value for key, value in PILES.items() if key != "reference"}))
        self.assertEqual(self.json(*self.words(model()))["tested"][0]["largest"]["steps"], 12)
        self.refuses("fast allowed no move", *self.words(model(legal="return false;")))

    def test_memory_that_is_lost_with_each_case_and_no_other(self):
        top = "void *volatile block; void gridfuzz_setup(void) { block = malloc(1); block = NULL; }"
        grows = "void **link = malloc(8); *link = block; block = link;"
        self.gf(*self.words(model(top=top, start=grows)))
        finding = self.finding(*self.words(model("if (piles[0] == 4 && piles[1] == 2 && !piles[2]) block = malloc(9);", top)))
        self.assertEqual((finding["kind"], self.moves_of(finding)), ("leak", list("000011")))
        self.assertIn("allocated in gridfuzz_step (fast.c:", finding["summary"])

    def test_a_fault_goes_the_whole_way(self):
        shown = self.gf(*self.words(model(WRONG)), code=1)
        self.assertIn("at step 4, piles[0][1] is 7 in fast, and 0 in naive.c", shown)
        self.assertRegex(shown, r"Before step 4:\n  piles:\n  (2 0 1|3 0 0)\n\nAfter move 4 \([02]\):\n.*\n.*\n  3 0 1 +3 7 1 ")
        finding = self.finding("status")
        self.assertEqual((finding["step"], finding["subject"], self.moves_of(finding)), (4, "fast", list("0002")))
        self.gf("report")
        self.assertEqual(self.browse()["wrong"], 2)
        debug = self.gf("repro", finding["id"], code=1).split("gdb --args")[1]
        self.assertIn("step 4\npiles 1 3\n3 7 1\n", self.shell(debug))
        self.gf("corpus", "add", finding["id"], "--name=seven")
        self.assertTrue((self.here / "corpus/piles/seven.out").read_text().endswith("step 4\npiles 1 3\n3 0 1\n"))
        self.finding("replay", "piles.json")
        self.gf(*self.words(model()))
        self.assertIn("is fixed", self.errors)
        self.gf("replay", "piles.json")
        self.write("corpus/piles/seven.out", "step 0\n")
        self.finding("replay", "piles.json")

    def test_any_number_of_jobs_finds_the_same_case(self):
        self.write("fast.c", model("static int last; if (piles[0] + piles[1] == 8 && piles[2] == 1 && *move == 2) piles[2] += last + 1;"))
        shown = [self.gf("check", "piles.json", "--seed=3", f"--jobs={jobs}", f"--dir={jobs}", code=1) for jobs in (1, 3)]
        self.assertEqual(*(re.split("\n\n(It still|Suspect|No line|Saved)", text)[0] for text in shown))

    @long_run_only
    def test_a_death_names_its_step_unless_an_earlier_one_was_wrong(self):
        for kind, step, code in [("sanitizer", 3, "piles[2 + (piles[1] == 3)] += 0 * *(volatile int *)piles;"),
                                 ("hang", 2, "for (volatile int two = piles[2] == 2; two;);"),
                                 ("crash", 1, "if (*move) exit(0);"),
                                 ("mismatch", 1, "piles[0] = 4;")]:
            finding = self.finding(*self.words(model(code)), f"--dir={kind}", "--timeout=0.3s")
            self.assertEqual((finding["kind"], finding["step"]), (kind, step))

    def test_a_reference_that_dies_gets_the_blame(self):
        self.write("naive.c", model(legal="if (piles[1] == 2) abort();"))
        finding = self.finding(*self.words(model()))
        self.assertEqual((finding["role"], finding["kind"], finding["step"]), ("reference", "crash", 2))

    def test_a_set_up_that_dies_is_a_finding(self):
        finding = self.finding(*self.words(model(top="void gridfuzz_setup(void) { abort(); }")))
        self.assertIn("before its first case", finding["summary"])

    def test_state_that_leaks_is_a_finding_that_says_so(self):
        for number, start in enumerate(["piles[0] = stones > 0;", "piles[0] = stones > 9; stones = 0;"]):
            finding = self.finding(*self.words(model("stones++;", "static int stones;", start)), f"--dir={number}")
            self.assertEqual(finding["kind"], "leak")
            self.assertIn("state leaks from one case into the next", self.shell(finding["repro"], code=1))

    def test_both_engines_find_wrong_answers_and_crashes(self):
        for engine in "libfuzzer", "afl":
            source = model(WRONG + "if (piles[1] == 4 && piles[2] == 4) abort();")
            findings = self.json(*self.words(source, "fuzz"), f"--engine={engine}", "--time=6s", f"--dir={engine}", code=1)["findings"]
            self.assertEqual({(each["kind"], each["step"]) for each in findings}, {("mismatch", 4), ("crash", 8)})

    def test_a_campaign_keeps_only_legal_games(self):
        self.describe(limits={"K": [0, 14], "pile": [0, 9]})
        self.write("naive.c", model(legal="if (*move < 7) return false; move = (int64_t[]){*move - 7}; return piles[*move] < 4;",
                                    top="#define AT 7").replace("piles[*move]++", "piles[*move - AT]++"))
        self.write("fast.c", (self.here / "naive.c").read_text())
        self.assertGreater(self.json(*self.words(None, "fuzz"))["cases"], 5000)
        replayed = self.json("replay", "piles.json", "gridfuzz-out/corpus")
        self.assertEqual(replayed["skipped"], 0)
        self.gf("corpus", "merge", "piles.json", "gridfuzz-out")
        self.assertGreater(self.json("replay", "piles.json")["cases"], 3)


class NoQuietPass(Piles):
    def test_a_lapse_that_would_leave_steps_untested_is_refused(self):
        self.refuses("defines no gridfuzz_step", *self.words(model().replace("gridfuzz_step", "step")))
        self.refuses("has no such value", *self.words(model(start='gf_value(input, "k");')))
        self.refuses("is a model and fast is not", *self.words("int main(void) {}"))
        self.write("naive.c", model(legal="return false;"))
        self.refuses_after_running("allowed no move", model(legal="return false;"))
        self.write("naive.c", model(show="return;"))
        self.refuses_after_running("shows nothing", model(show="return;"))
        self.describe(input=["K", {"repeat": "K", "input": ["pile"]}])
        self.refuses("would never run", *self.words(model()))

    def refuses_after_running(self, message, source):
        self.gf(*self.words(source), code=2)
        self.assertIn(message, self.errors)

    def test_a_function_of_another_type_is_not_passed_over(self):
        self.write("naive.cpp", model().replace("gridfuzz_legal(const int64_t", "gridfuzz_legal(const int"))
        self.refuses("gridfuzz_legal has another type", *self.words(model()), "--reference=naive.cpp")

    def test_only_the_build_that_ships_is_wrong(self):
        self.env["CC"] = "gcc -DSHIPS"
        finding = self.finding(*self.words(model(f"\n#ifdef SHIPS\n{WRONG}\n#endif\n")))
        self.assertEqual(finding["build"], "optimized")


class Builds(Piles):
    def two_engines(self, old, new):
        self.write("glue.cpp", model("piles[1] += extra(piles[0]);", "int extra(int);"))
        self.describe(reference={"link": ["glue.cpp", old]}, subjects={"new": {"link": ["glue.cpp", new]}})

    def test_two_commits_of_an_engine_share_nothing(self):
        engine = "template <class T> struct table { static inline T at = LIMIT; };\nint extra(int n) { return n == table<int>::at ? -9 : 0; }\n"
        self.write("old.cpp", engine.replace("LIMIT", "9") + "void gone(); void unused() { gone(); }\nint main() {}")
        self.write("new.cpp", engine.replace("LIMIT", "2"))
        self.two_engines("old.cpp", "new.cpp")
        self.assertEqual(self.finding(*self.words())["step"], 2)

    def test_libraries_link_but_two_of_one_name_are_refused(self):
        for folder, value in ("old", 0), ("new", "-(n == 2)"):
            self.write(f"{folder}/e.cpp", f"int extra(int n) {{ return {value}; }}")
            self.shell(f"cd {folder} && g++ -fPIC -c e.cpp && ar rc libe.a e.o && g++ -shared -Wl,-soname,libe.so e.o -o libe.so")
        self.two_engines("old/libe.so", "new/libe.so")
        self.refuses("libe.so have one name", *self.words())
        self.two_engines("old/libe.so", "new/libe.a")
        self.finding(*self.words())

    def test_a_sanitizers_check_can_be_turned_off_and_exceptions_work(self):
        self.write("fast.cpp", model("try { throw piles[0]; } catch (int n) { volatile int bits = 1 << 20 * n; }"))
        self.describe(subjects={"fast": "fast.cpp"})
        self.finding(*self.words())
        self.gf(*self.words(), "--flags=-fno-sanitize=shift,function")

    def test_a_header_that_comes_to_shadow_another_is_seen(self):
        self.write("late/fault.h", "#define FAULT")
        self.write("early/other.h", "")
        self.describe(flags="-Iearly -Ilate")
        self.write("fast.c", model("FAULT", "#include <fault.h>"))
        self.until(lambda: self.gf(*self.words()) and live_files_with(b"late/fault.h", CACHE, "gridfuzz/*/*/stamps"))
        self.write("early/fault.h", f"#define FAULT {WRONG}")
        self.finding(*self.words())


class Examples(Case):
    def broken(self, example, file, right, wrong):
        shutil.copytree(EXAMPLES / example, self.here, dirs_exist_ok=True)
        words = ["check", f"{example}.json", "--seed=1", "--cases=5000"]
        self.gf(*words)
        self.write(file, (self.here / file).read_text().replace(right, wrong))
        return self.finding(*words)

    def test_reversi(self):
        self.assertLessEqual(self.broken("reversi", "bitboard.c", "i < 5", "i < 4")["step"], 2)

    def test_sudoku(self):
        """Only a grid with many clues has a cell with one candidate."""
        finding = self.broken("sudoku", "masks.c", "boxes[box_of(cell)] &= ~singles[cell];", "")
        self.assertGreaterEqual(sum(map(str.isdigit, self.case_of(finding))), 8)
        self.gf("repro", finding["id"], code=1)  # which is 2 for a case that is rejected

    def test_a_stencil_shrinks_to_zeros_and_ones(self):
        finding = self.broken("heat", "vectors.c", "now[at + columns]));", "now[at - columns]));")
        self.assertEqual(self.case_of(finding).split()[:2], ["3", "3"])
        self.assertEqual(sorted(self.case_of(finding).split()[2:]), ["0"] * 8 + ["1"])

    def test_doubles_are_exact_and_ordinary_ones_come_first(self):
        self.write("d.json", json.dumps({"version": 2, "input": ["x"], "limits": {"x": {"min": -1e308, "max": 1e308, "real": True}}}))
        texts = self.gf("gen", "d.json", "--count=3000", "--seed=1").split()
        self.assertLessEqual(max(abs(float(text)) for text in texts[:30]), 100)
        self.assertLessEqual({"0", "-0", "1e+308"}, set(texts))
        self.assertIn(5e-324, map(float, texts))

    def test_init_writes_a_project_that_works_and_overwrites_nothing(self):
        self.assertIn("check mine/life.json", self.gf("init", "mine"))
        self.assertIn("DESCRIPTION: life.json", (self.here / "mine/.github/workflows/gridfuzz.yml").read_text())
        self.assertEqual((self.here / "mine/.gitignore").read_text(), "gridfuzz-out/\n")
        self.write("old/.gitignore", "*.o")
        self.gf("init", "old")
        self.assertEqual((self.here / "old/.gitignore").read_text(), "*.o\ngridfuzz-out/\n")
        self.assertEqual(self.json("check", "mine/life.json", "--cases=2000")["tested"][0]["largest"]["steps"], 8)
        self.write("mine/bits.c", (self.here / "mine/bits.c").read_text().replace(" & inside", ""))
        self.assertEqual(self.finding("check", "mine/life.json", "--seed=1")["kind"], "mismatch")
        self.refuses("is there already", "init", "mine")


class Wide(Piles):
    def test_an_excerpt_names_a_column_of_cells(self):
        self.write("naive.c", model(show='gf_show_cells(view, "row", 1, 70);'))
        shown = self.gf(*self.words(model(show='gf_show_cells(view, "row", 1, 70)[69] = 1;')), code=1)
        self.assertIn("from row 1 and column 63)", shown)


class Cells(Case):
    def test_a_digit_among_characters_is_a_character(self):
        self.write("glue.c", """#include <gridfuzz/model.h>
            static int cell;
            void gridfuzz_start(const gf_input *input) { cell = gf_grid_of(input, "A").cells[0]; }
            void gridfuzz_show(gf_view *view) { gf_show_value(view, "cell", cell); }""")
        self.write("one.in", "1\n")
        for cells, meaning in ([".", "1"], 49), ([".", 1], 1), (["0", "1"], 1):
            grid = {"grid": "A", "rows": 1, "columns": 1, "cells": cells}
            self.write("m.json", json.dumps({"version": 2, "input": [grid], "subjects": {"glue": "glue.c"}}))
            self.write("one.out", f"step 0\ncell {meaning}\n")
            self.gf("replay", "m.json", "one.in")
