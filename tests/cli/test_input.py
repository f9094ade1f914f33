"""Cases as people paste them: each form is read rightly, or refused with its place and cause."""

import resource

from common import EXAMPLES, GRIDFUZZ, Case, board

CLEAN = {
    "bomberman": ("2 4 3\nO...\n....\n", "..OO\n.OOO\n"),
    "puyo": (board("G", "RRRRB", "GGGBY"), "2\n"),
}


def each_row(change):
    return lambda text: "".join((row if " " in row else change(row)) + "\n" for row in text.splitlines())


SAVED = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no final newline": str.rstrip,
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "indentation": lambda text: "\t" + text.replace("\n", "  \n    "),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0").replace("\n", "\xa0\n"),
    "Korean title": lambda text: "예제 입력 1\n" + text,
    "English title": lambda text: "Sample Input\n\n" + text,
    "comment": lambda text: "# 3\n" + text,
    "fence": lambda text: f"```text\n{text}```\n",
}
TYPED = {
    "lower case": str.lower,
    **{f"separated by {gap!r}": each_row(gap.join) for gap in (" ", "\t", ",", ";", ", ")},
    "spread header": lambda text: text.replace(" ", "\n"),
}


class Forms(Case):
    def test_a_case_in_each_form(self):
        for name, form in (SAVED | TYPED).items():
            for sim, (text, answer) in CLEAN.items():
                with self.subTest(name, sim=sim):
                    self.assertEqual(self.gf("run", sim, stdin=form(text)), answer)

    def test_a_pinned_answer_in_each_form_is_still_checked(self):
        forms = (SAVED | TYPED).values()
        for index, form in enumerate(forms):
            for sim, (text, answer) in CLEAN.items():
                wrong = answer.replace("2", "3").replace("..", ".O")
                for folder, pinned in ("right", answer), ("wrong", wrong):
                    self.write(f"{folder}/{sim}{index}.in", form(text))
                    self.write(f"{folder}/{sim}{index}.out", form(pinned))
        self.assertEqual(self.json("replay", "right")["cases"], 2 * len(forms))
        self.assertEqual(len(self.json("replay", "wrong", code=1)["findings"]), 2 * len(forms))

    def test_a_description_in_each_form(self):
        plain = EXAMPLES / "islands/islands.json"
        expected = self.gf("gen", plain, "--seed=1", "--count=9")
        for name, form in SAVED.items():
            with self.subTest(name):
                saved = self.write("saved.JSON", form(plain.read_text()))
                self.assertEqual(self.gf("gen", saved, "--seed=1", "--count=9"), expected)

    def test_links(self):
        stairs = board("BRG", "BBRG", "RRGG")
        for link, expected in {
            "https://www.puyop.com/s/pg0ra09i0": stairs,
            "ishikawapuyo.net/simu/pe.html?pg0ra09i0": stairs,
            "https://puyonexus.com/chainsim/?chain=47650054765054765554765": board(".RGYB", ".BRGYB", ".BRGYB", "BBRGYB"),
        }.items():
            self.assertIn("start\n" + expected, self.gf("run", "puyo", "--trace", stdin=link))


class Refusals(Case):
    def test_what_is_ambiguous(self):
        for sim, text, message in [
            ("bomberman", "1 2 3\n.0\n", "x.in:2:2: '0' is not a cell; expected one of . O (this is the digit zero"),
            ("bomberman", "2 2 3\n..\n.\n", "x.in:3:2: row 2 has 1 cell, but the header says 2"),
            ("bomberman", "1 2 3\n...\n", "x.in:2:3: row 1 has 3 cells"),
            ("bomberman", "2 2 3\n..\n", "x.in:3:1: the input ends after 1 row, but the header says 2"),
            ("bomberman", "1 1 3\n.\n1 1 3\n.\n", "x.in:3:1: the header says 1 row, but more follows"),
            ("bomberman", "1 1 0\n.\n", "x.in:1:5: N is 0, but must be from 1"),
            ("bomberman", board("RR"), "this looks like a case of puyo"),
            ("bomberman", "", "x.in:1:1: the input holds no grid"),
            ("puyo", CLEAN["bomberman"][0], "this looks like a case of bomberman"),
            ("puyo", "......\n" * 11, "x.in:12:1: the input ends after 11 rows, but there must be 12"),
            ("puyo", "......\n" * 13, "x.in:13:1: there must be 12 rows, but more follows"),
            ("puyo", "..X...\n" + "......\n" * 12, "x.in:1:3: 'X' is not a cell; expected one of . R G B P Y"),
            ("puyo", "puyop.com/s/600", "x.in:1:1: the link has garbage"),
            ("puyo", "puyop.com/s/" + "1" * 39, "a puyo in the 13th row"),
        ]:
            self.write("x.in", text)
            self.refuses(message, "run", sim, "x.in")
            self.gf("replay", sim, "x.in", code=2)
            self.assertIn(message, self.errors)

    def test_what_is_too_large_is_refused_in_64_megabytes(self):
        def confine():
            resource.setrlimit(resource.RLIMIT_AS, (64 << 20, 64 << 20))

        for source, message in {
            "echo 1000000000 1 1": "R is 1000000000, but must be from 1 to 65536",
            "echo 1 1 99999999999999999999": "N is 99999999999999999999, but",
            "echo 65536 65536 1": "more than 2^28 cells",
            "echo 16384 16384 1": "the input ends after 0 rows",
            "yes . | tr -d '\\n'": "the line is longer than 1 MB",
            "yes ''": "no grid in sight",
            "cat /dev/zero": "is this a binary file?",
            "cat /bin/sh": "is this a binary file?",
        }.items():
            for impl in "reference", "portable":
                line = f"{source} | '{GRIDFUZZ}' run bomberman --impl {impl}"
                self.assertEqual(self.shell(line, code=2, preexec_fn=confine), "")
                self.assertIn(message, self.errors)
