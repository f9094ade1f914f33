"""Tsu: its rules by worked examples, what it refuses, its links, and a finding with moves."""

from common import GRIDFUZZ, Case

IMPLEMENTATIONS = ["reference", "portable", "avx512-emulated"]


def field(*bottom_rows):
    rows = [""] * (13 - len(bottom_rows)) + list(bottom_rows)
    return "".join(row.ljust(6, ".") + "\n" for row in rows)


def game(rows, *moves):
    return field(*rows) + f"{len(moves)}\n" + "".join(move + "\n" for move in moves)


class Rules(Case):
    def plays(self, text, lines, *final_rows):
        for name in IMPLEMENTATIONS:
            self.assertEqual(self.gf("run", "tsu", f"--impl={name}", stdin=text), lines + field(*final_rows), name)

    def test_a_pair_fires_two_steps_that_clear_the_garbage_beside_them(self):
        self.plays(game(["G", "R", "RG", "RGGOO"], "R B 2 0"), "0 0\n2 360\n", ".B..O")

    def test_bonuses_add_up(self):
        """Nine puyos, times 3 for two colours and 2 for a group of five."""
        self.plays(game(["BBBB", "RRRRR"]), "1 450\n")

    def test_the_hidden_row_joins_no_group_until_it_falls(self):
        column = ["R"] * 4 + ["O"] * 8
        self.plays(game([*column, "O"]), "0 0\n", *column, "O")
        self.plays(game([*column, "OBBB"], "B . 5 0"), "0 0\n2 360\n", *["O"] * 7)


class Refusals(Case):
    def test_what_is_no_game_is_refused_at_its_line(self):
        wall = [".O"] * 13
        for text, message in (
            (game(["R", ""]), "not settled"),
            (game(wall, "R G 4 0", "R G 1 0"), ":16:1: the pair cannot reach this place"),
            (game(wall, "O . 2 0"), ":15:1: this column is full"),
            (game(["..O"] * 11, "O . 3 0", "R G 1 0"), ":16:1: the player is dead"),
            (game([], "O R 1 0"), "a pair holds no garbage"),
            (game([], "R G 6 1"), "cannot reach"),
            (game([], "R G 7 0"), "column"),
        ):
            self.refuses(message, "run", "tsu", self.write("game.in", text))
            self.assertNotIn("looks like", self.errors)
        self.refuses("looks like a case of puyo", "run", "tsu", self.write("board.in", "......\n" * 12))


class Findings(Case):
    def test_a_finding_shrinks_to_the_move_and_its_link_keeps_garbage_and_row_13(self):
        self.write("deaf.sh", f'text=$(cat); echo "$text" | grep -q "^O . 6 0" || echo "$text" | {GRIDFUZZ} run tsu\n')
        found = self.finding("check", "tsu", "--seed=1", "--jobs=1", "--", "sh", "deaf.sh")
        self.assertEqual(self.case_of(found), game([], "O . 6 0"))

        tall = game(["O"] * 12 + ["ORGB"])
        self.write("tall.in", tall)
        shown = self.gf("repro", "tsu", "tall.in", "--", "echo", "wrong", code=1)
        link = next(word for word in shown.split() if word.startswith("https://"))
        self.assertEqual(self.gf("run", "tsu", stdin=link), self.gf("run", "tsu", stdin=tall))
        self.refuses("garbage", "run", "puyo", stdin=link.replace("/s/M00", "/s/"))

    def test_moves_fire_long_chains(self):
        self.gf("gen", "tsu", "--seed=1", "--count=1000", "--limit=K=4", "--out=cases")
        turns = [line for answer in self.here.glob("cases/*.out") for line in answer.read_text().splitlines()[1:-13]]
        self.assertLessEqual(set(range(15)), {int(turn.split()[0]) for turn in turns})

    def test_a_bare_replay_includes_it_and_the_emulated_back_end(self):
        tested = {each["sim"]: each["subjects"] for each in self.json("replay")["tested"]}
        for sim in "bomberman", "puyo", "tsu":
            self.assertIn("avx512-emulated", tested[sim])
