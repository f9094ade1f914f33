"""Engines with rich state: lists of moves, undo, properties, rejected cases, and how a game is shown."""

import json
import re
import shutil

import test_report
from common import EXAMPLES, MARKS, ROOT, Case, count_c, count_py, long_run_only

GAME = ROOT / "tests/misbehaving/game.json"
CHECK = "check", GAME, "--seed=1", "--jobs=1", "--cases=1000"


class Findings(Case):
    browse = test_report.Report.browse

    def shown(self, misbehaviour):
        self.env["MISBEHAVIOUR"] = misbehaviour
        shutil.rmtree(self.here / "gridfuzz-out", ignore_errors=True)
        return self.gf(*CHECK, code=1)

    def test_a_pass_counts_properties_and_not_what_was_rejected(self):
        result = self.json(*CHECK)
        tested = result["tested"][0]
        tries = {each["name"]: each["tries"] for each in tested["properties"]}
        self.assertEqual((result["cases"], set(tries)), (1000, {"undo", "<all> is well", "the reference is well"}))
        self.assertGreater(min(tested["rejected"], *tries.values()), 100)
        self.assertRegex(self.gf(*CHECK), r"Rejected: [\d,]+ more.*\n(.*\n)*  Property 'undo': tried [\d,]+ times")

    def test_a_move_that_is_missing_or_extra_is_named(self):
        shown = self.shown("missing move")
        self.assertIn("at step 1, the move c3 is missing in fast", shown)
        self.assertIn("  in game.c:\n    listed only here: c3\n  in fast:\n    listed only here: none\n", shown)
        self.assertIn("the move b2 is extra in fast", self.shown("extra move"))
        self.assertRegex(self.shown("wrong name"), r'is called "[A-C]\d" in fast, and "[a-c]\d" in game.c')

    def test_a_stored_move_is_its_own_values(self):
        self.shown("missing move")
        self.assertEqual(self.case_of(self.finding("status")), "...\n...\n...\n1\n1 1\n")

    def test_undo_and_properties(self):
        self.assertIn("'undo' does not hold: after b2 is taken back, turn is \"O moves\"", self.shown("bad undo"))
        shown = self.shown("broken property")
        self.assertIn("the property '<all> is well' does not hold", shown)
        self.assertIn("After move 1 (b2):\n  board:\n  .  .  .\n  . [X] .\n  .  .  .\n", shown)
        self.write("other.in", "...\n...\n...\n1\n0 0\n")
        self.assertIn("at step 1 with another legal move in its place, the property", self.gf("repro", GAME, "other.in", code=1))
        self.gf("ignore", self.finding("status")["id"], "--reason=later")
        self.gf(*CHECK)
        self.assertIn("'undo'", self.shown("bad undo"))
        self.assertIn("property in the reference, game.c", self.shown("the reference's turn"))

    def test_only_what_differs_stands_side_by_side(self):
        shown = self.shown("wrong bits")
        self.assertIn('  turn = "O moves"\n  in game.c:\n    taken = 0x0000000000000010\n  in fast:\n    taken = 0x8000000000000010\n', shown)
        self.assertIn(r'turn is "\"nobody\"\n" in fast, and "O moves" in game.c', self.shown("wrong text"))
        self.assertRegex(self.shown("wrong cell"), r"\n  \.\.\. +\?\.\. +x--\n  \.X\. +\.X\. +-o-\n")
        self.gf("report")
        seen = self.browse()
        self.assertEqual((seen["wrong"], seen["moved"]), (2, 2))
        self.assertEqual((seen["first"].count("turn"), seen["first"].count("boardin")), (1, 2))
        self.assertEqual(seen["after_left_arrow"], "the start")

    def test_moves_stand_several_to_a_line(self):
        self.env["MISBEHAVIOUR"] = "wrong cell"
        self.write("long.in", "...\n...\n...\n5\n0 1\n0 2\n2 0\n2 1\n1 1\n")
        self.assertIn("1. b1 c1 a3 b3 b2\n", self.gf("repro", GAME, "long.in", code=1))

    def test_misuse_is_named(self):
        for misbehaviour, message in {
            "move outside its limits": "lists the move (0 3), whose column is outside its limits",
            "rejects everything": "gf_reject says: the centre is taken",
            "rejects a move": "calls gf_reject outside gridfuzz_start",
            "long name": "a name has at most 31 bytes",
        }.items():
            self.env["MISBEHAVIOUR"] = misbehaviour
            for words in CHECK, ("fuzz", GAME, "--time=2s", "--jobs=1", "--engine=libfuzzer"):
                with self.subTest(misbehaviour=misbehaviour, command=words[0]):
                    self.gf(*words, code=2)
                    self.assertIn(message, self.errors)

    def test_a_list_is_held_to_a_reference_that_has_none(self):
        source = (GAME.parent / "game.c").read_text().replace("void gridfuzz_moves", "void unused")
        self.write("asks.c", source + "bool gridfuzz_legal(const int64_t *move) { return board[3 * move[0] + move[1]] == '.'; }")
        words = *CHECK, "--reference=asks.c", f"--flags=-I{GAME.parent}"
        self.gf(*words)
        for misbehaviour in "missing move", "move off the board":
            self.env["MISBEHAVIOUR"] = misbehaviour
            self.assertIn("is legal in", self.finding(*words, f"--dir={misbehaviour}")["summary"])

    def test_a_pinned_case_is_legal_whatever_a_subject_says(self):
        self.write("corner.in", "O..\n...\n...\n0\n")
        self.write("free.in", "...\n...\n...\n0\n")
        for name in "corner", "free":
            self.gf("corpus", "add", GAME, f"{name}.in", f"--name={name}")
        described = json.loads(GAME.read_text())
        described["subjects"]["fast"]["link"] = [str(GAME.parent / described.pop("reference"))]
        self.write("game.json", json.dumps(described))
        self.gf("replay", "game.json")
        self.env["MISBEHAVIOUR"] = "rejects a legal start"
        self.assertIn("rejects a case", self.finding("replay", "game.json")["summary"])

    def test_a_rejected_file_is_no_test(self):
        self.write("taken.in", "...\n.O.\n...\n0\n")
        self.refuses("rejects it: the centre is taken", "repro", GAME, "taken.in")


SHIFTS = """#include <gridfuzz/model.h>
#include <stdlib.h>
#include <string.h>
static gf_grid given;
void gridfuzz_start(const gf_input *input) { given = gf_grid_of(input, "g"); }
void gridfuzz_show(gf_view *view) {
    int32_t *cells = gf_show_cells(view, "above", given.rows, given.columns);
    for (int i = given.columns; i < given.rows * given.columns; i++) cells[i] = given.cells[i - given.columns];
}
"""


class WithoutAReference(Case):
    def describe(self, rows="R", **keys):
        grid = {"grid": "g", "rows": rows, "columns": "C", "cells": [0, 1]}
        self.write("m.json", json.dumps({"version": 2, "input": ["R C", grid], "limits": {"R C": [2, 4]}, "subjects": {"m": "m.c"}} | keys))
        return "check", "m.json", "--seed=1", "--cases=500", "--jobs=1"

    def test_symmetries(self):
        self.write("m.c", SHIFTS)
        self.assertRegex(self.gf(*self.describe(symmetries=["mirror"])), r"'mirror symmetry': tried [\d,]{3,} times")
        for symmetry in "flip", "transpose":
            shown = self.gf(*self.describe(symmetries=["mirror", symmetry]), f"--dir={symmetry}", code=1)
            self.assertIn(f"'{symmetry} symmetry' does not hold", shown)
            self.assertRegex(shown, "as given +turned and back")
        self.refuses("transpose", *self.describe(rows=9, symmetries=["transpose"]))
        self.assertIn("turns no case into another", self.errors)
        self.write("corpus/m/slope.in", "2 2\n1 1\n0 0\n")
        self.assertIn("a stored case fails", self.gf(*self.describe(symmetries=["mirror", "flip"], reference="m.c"), code=1))
        self.refuses("mirror", *self.describe(symmetries=["miror"]))

    def test_properties_need_no_view(self):
        source = SHIFTS[:SHIFTS.index("void gridfuzz_show")]
        self.write("m.c", source.replace("; }", '; if (getenv("MOST")) gf_expect(given.rows <= atoi(getenv("MOST")), "few rows"); }'))
        self.gf(*self.describe(), code=2)
        self.assertIn("no property was tried", self.errors)
        self.env["MOST"] = "4"
        self.assertIn("'few rows': tried", self.gf(*self.describe()))
        self.env["MOST"] = "2"
        finding = self.finding(*self.describe())
        self.assertEqual((finding["kind"], self.case_of(finding)[:3]), ("property", "3 2"))
        self.gf("ignore", finding["id"], "--reason=all that there is")
        self.gf(*self.describe(), code=2)


# A walker goes along a line, and one move is legal only after another. So no move can just be dropped.
WALK = """#include <gridfuzz/model.h>
static int at, steps;
void gridfuzz_start(const gf_input *input) { at = steps = 0; }
void gridfuzz_moves(gf_move_list *moves) {
    for (int to = at - 3; to <= at + 3; to++) if (to >= 0 && to <= 30 && to != at) gf_add_move(moves, (int64_t[]){at, to});
}
void gridfuzz_step(const int64_t *move) { at = move[1]; gf_expect(at < 18, "near home"); }
"""


class Shrinking(Case):
    def test_a_shorter_way_to_the_last_step(self):
        moves = {"repeat": "K", "moves": True, "input": ["from to"]}
        self.write("w.json", json.dumps({"version": 2, "input": ["K", moves], "limits": {"K": [0, 99], "from to": [0, 30]}, "subjects": {"w": "w.c"}}))
        self.write("w.c", WALK)
        self.write("slow.in", "18\n" + "".join(f"{at} {at + 1}\n" for at in range(18)))
        self.gf("shrink", "w.json", "slow.in", "--out=quick.in", code=1)
        self.assertLessEqual(int((self.here / "quick.in").read_text().split()[0]), 7)


class Drawing(Case):
    def drawn(self, described, case):
        self.write("d.json", json.dumps({"version": 2, "subjects": {"dies": {"command": ["false"]}}} | described))
        self.write("a.in", case)
        return self.gf("repro", "d.json", "a.in", code=1)

    def test_layers_stand_apart(self):
        grid = {"grid": "g", "layers": "Z", "rows": 2, "columns": 2, "cells": [".", "#"]}
        self.assertIn("  #.\n  ..\n\n  ..\n  .#\n", self.drawn({"input": ["Z", grid], "limits": {"Z": [1, 3]}}, "2\n#.\n..\n..\n.#\n"))


class ValidPositions(Case):
    def test_the_search_climbs_to_full_sudoku_grids(self):
        self.gf("gen", EXAMPLES / "sudoku/sudoku.json", "--count=3000", "--seed=1", "--out=made")
        grids = [file.read_text().split() for file in self.here.glob("made/*.in")]
        self.assertGreaterEqual(max(len(re.findall(r"\d", "".join(grid))) for grid in grids), 30)
        for line in (line for grid in grids for line in (*grid, *zip(*grid))):
            digits = [cell for cell in line if cell != "."]
            self.assertEqual(len(digits), len(set(digits)))

    def words(self, generator, command="check"):
        limits = {"R": [1, 12], "C": [1, 12]}
        self.write("marks.json", json.dumps(MARKS | {"limits": limits, "reference": "right.c", "generator": "make.py"}))
        self.write("right.c", count_c())
        self.write("make.py", f"import sys\nseed = int(sys.argv[1])\n{generator}\n")
        return command, "marks.json", "--seed=1"

    @long_run_only
    def test_a_generators_cases_are_run_and_shrunk(self):
        """No other source would make the row, and only it is needed."""
        words = self.words("print('3 12\\n' + '#' * 12 + '\\n#..##.#.###.\\n' + '.#'[seed % 2] * 12)")
        self.write("mine.py", count_py("n += '#..##.#.###.' in text", "import io; text = sys.stdin.read(); sys.stdin = io.StringIO(text)"))
        self.assertEqual(self.case_of(self.finding(*words, "--source=mine.py", "--cases=20")), "1 12\n#..##.#.###.\n")
        self.searched("fuzz", "marks.json", "--source=mine.py", "--dir=campaign", "--engine=libfuzzer")
        self.assertIn("#..##.#.###.", self.gf("gen", "marks.json"))

    def test_a_generator_serves_a_model(self):
        self.write("make.sh", "#!/bin/sh\necho 1 1 >>\"$CALLS\"; printf '...\\n...\\n...\\n1\\n1 %d\\n' \"$LAST\"").chmod(0o755)
        self.env |= {"CALLS": str(self.here / "calls"), "LAST": "1"}
        self.gf(*CHECK, "--generator=make.sh")
        self.assertTrue(20 < len((self.here / "calls").read_text().splitlines()) < 500)
        self.write("twice.sh", "#!/bin/sh\nprintf '...\\n...\\n...\\n2\\n0 0\\n0 0\\n'").chmod(0o755)
        self.gf(*CHECK, "--generator=twice.sh", code=2)
        self.assertRegex(self.errors, r"with seed \d+: move 2 \(0 0\) is not legal")
        self.env["LAST"] = "3"
        self.gf(*CHECK, "--generator=make.sh", code=2)
        self.assertRegex(self.errors, r"make.sh prints a bad case with seed \d+: its output:5")

    def test_a_bad_generator_is_named_with_its_seed(self):
        self.write("never.py", "import sys\nsys.exit('no marks' if '#' not in sys.stdin.read() else 0)")
        for generator, message in {
            "print('1 2\\n.x')": r"make.py prints a bad case with seed \d+: its output:2.*'x'",
            "print('1 13\\n' + '.' * 13)": r"bad case with seed \d+: its output:1.*12",
            "pass": r"bad case with seed \d+",
            "raise KeyError('oops')": r"make.py fails with seed \d+ .*oops",
            "print('1 1\\n.')": r"first 16 cases were all refused; with seed \d+, .*no marks",
        }.items():
            self.gf(*self.words(generator), "--source=right.c", "--validator=never.py", "--jobs=1", "--cases=60", code=2)
            self.assertRegex(self.errors, message)


class Template(Case):
    def test_a_game(self):
        self.gf("init", "--template=game", ".")
        self.assertIn("DESCRIPTION: reversi.json", (self.here / ".github/workflows/gridfuzz.yml").read_text())
        self.assertIn("'undo': tried", self.gf("check", "reversi.json", "--cases=500"))
        self.refuses("game", "init", "--template=gmae", "other")
