"""replay and corpus, and what CI systems get from them."""

import xml.etree.ElementTree as xml

from common import HOSTILE, ROOT, Case, board


class Replay(Case):
    def test_the_shipped_corpus_passes_from_any_folder(self):
        self.assertEqual(self.json("replay")["cases"], len(list(ROOT.glob("corpus/*/*.in"))))

    def test_a_wrong_pinned_answer_fails(self):
        self.write("cases/a b.in", board("RRRR"))
        self.write("cases/a b.out", "2\n")
        self.assertIn("pinned answer", self.shell(self.finding("replay", "cases")["repro"], code=1))

    def test_nothing_tested_is_no_pass(self):
        self.write("cases/notes.txt", "")
        self.refuses("no case is here", "replay", "cases")
        self.write("cases/floating.in", board("R", ""))
        self.gf("replay", "cases", "--", "echo", "0", code=2)
        self.gf("replay", "cases", "--floating", "--", "echo", "0")

    def test_hostile_output_stays_text(self):
        self.write("cases/a.in", board())
        self.env |= {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(self.here / "summary")}
        subject = ["--", "sh", "-c", f"{HOSTILE}; {HOSTILE} >&2"]
        terminal = self.gf("replay", "cases", "--junit=out/junit.xml", *subject, code=1)
        self.assertIn(r"]]>\x1B[2J\x01\xFF", terminal)
        self.assertNotRegex(terminal, "[\0-\10\33]")
        self.assertRegex(self.errors, r"(?m)^::error file=cases/a.in,title=a.in::.*%0A")
        self.assertNotIn("<script>", (self.here / "summary").read_text())
        failure = xml.parse(self.here / "out/junit.xml").find("testsuite/testcase/failure")
        self.assertIn("</script><script>", failure.text)
        self.assertEqual(self.finding("replay", "cases", *subject)["kind"], "mismatch")


class Corpus(Case):
    def names(self):
        return {path.stem for path in self.here.glob("kept/puyo/*.in")}

    def test_add_pins_the_references_answer_and_replaces_nothing(self):
        self.write("pasted.txt", board("rrrr"))
        self.gf("corpus", "add", "pasted.txt", "--to=kept", "--name=four")
        self.assertEqual((self.here / "kept/puyo/four.in").read_text(), board("RRRR"))
        self.assertEqual((self.here / "kept/puyo/four.out").read_text(), "1\n")
        self.write("pasted.txt", board())
        self.refuses("holds another case", "corpus", "add", "pasted.txt", "--to=kept", "--name=four")

    def test_merge_and_minimize_keep_features_and_named_cases(self):
        for index, text in enumerate(self.gf("gen", "puyo", "--count=150", "--chains=0", "--seed=1").split("\n\n")):
            self.write(f"kept/puyo/{index:016x}.in", text)
        self.write("kept/puyo/named.in", board())
        self.write("kept/puyo/named-twin.in", board())
        self.write("new folder/0123456789abcdef.in", self.gf("gen", "puyo", "--chains=17", "--seed=1"))
        self.assertIn("1 added", self.gf("corpus", "merge", "new folder", "--to=kept"))
        self.gf("corpus", "minimize", "kept")
        self.assertLess(len(self.names()), 100)
        self.assertLessEqual({"named", "named-twin"}, self.names())
        self.assertIn("17\n", [path.read_text() for path in self.here.glob("kept/puyo/*.out")])
        self.gf("replay", "kept")
