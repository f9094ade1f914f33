"""What release da86df9 added to what is stored and promised, held to this build. See tests/release/README.md."""

import json
import shutil
import subprocess

from common import GRIDFUZZ, PATIENCE, ROOT, Case
from test_release import EveryRelease, Stored, contents, culprit, fields, ids, load, names

RELEASE = ROOT / "tests/release/da86df9"
IGNORE_FILE = "gridfuzz-ignore.json"
# A busy machine must neither end a search nor make a hang.
CHECK = ["check", "--seed=1", "--cases=200", "--time=forever", "--jobs=1", "--timeout=60s"]
DIES = ["piles.json", "--reference=dies.c", "--source=naive.c"]
SLOW = ["sum.json", "--source=slow.sh", "--time-limit=50ms", "--validator=validator.sh", "--checker=checker.sh"]
KILLED = ["sum.json", "--source=killed.sh", "--tolerance=1e-6"]


class Second(Stored):
    release = RELEASE

    def findings(self):
        """The subject `known` has two, which go by their kinds."""
        return {each["kind"] if each["subject"] == "known" else culprit(each): each for each in self.stored().values()}

    def relocate(self):
        """Commands then run in ./project, as they did, since the ignore file is read from there."""
        super().relocate()
        self.here /= "project"
        self.campaign = self.campaign.rename(self.here / "campaign")

    def checked(self, *words, code=1):
        return self.json(*CHECK, *words, code=code)

    def found_afresh(self, culprits, *words):
        """A check that gives the stored targets and ids in an empty folder, where only the build can know them."""
        run, then = self.checked(*words, f"--dir=afresh/{culprits[0]}"), self.findings()
        self.assertEqual(
            {(each["target"], each["id"], each["kind"]) for each in run["findings"]},
            {(then[name]["target"], then[name]["id"], then[name]["kind"]) for name in culprits},
        )
        return run


class Promises(EveryRelease, Second):
    wants_lines = True

    kinds = {"mismatch", "sanitizer", "leak", "crash", "slow"}
    culprits = {"wrong", "stray", "leaks", "dies.c", "slow.sh", "digit.sh", "killed.sh", "sanitizer", "mismatch"}

    def test_the_report_has_the_counted_sources_and_the_suspect_lines(self):
        self.gf("report", "--dir=campaign")
        page = (self.campaign / "report.html").read_text()
        self.assertTrue(self.findings()["wrong"]["leads"]["suspect_lines"][0]["hint"] in page)
        self.assertTrue("bool gridfuzz_legal" in page)
        (self.campaign / "lines.json").unlink()
        self.gf("report", "--dir=campaign")
        self.assertFalse("bool gridfuzz_legal" in (self.campaign / "report.html").read_text())

    def thorough(self, field, *words):
        """A run that got as far as this field. A busy machine may need several tries, and a campaign longer ones."""
        for seconds in 1, 4, 16, 64:
            command = [GRIDFUZZ, *words, "--json", "--timeout=60s", *[f"--time={seconds}s"] * (words[0] == "fuzz")]
            done = subprocess.run(command, cwd=self.here, env=self.env, capture_output=True, timeout=PATIENCE)
            if field in fields(run := json.loads(done.stdout or "{}")):
                return run
        self.fail(f"{words} printed no {field}\n{done.stderr}")

    def printed(self):
        """Objects that between them have every field that the first release's lack, by command."""
        self.relocate()
        stray = f"campaign/findings/{self.findings()['stray']['id']}"
        self.write("spare.py", "if not open:\n    print()\nprint(sum(map(int, open(0).read().split()[1:])))\n")
        self.write("cases/one.in", "1\n1\n")
        spare, missed = ["sum.json", "--source=spare.py"], ".coverage[].missed[] int"
        fuzz = ["fuzz", "--engine=libfuzzer", "--jobs=1"]
        return {
            "status": [self.json("status", "--dir=campaign", code=1)],
            "merge": [self.json("merge", "campaign", "--dir=all", code=1)],
            "repro": [self.json("repro", stray, code=1)],
            "check": [
                self.found_afresh(["wrong", "stray"], "piles.json", "--only=wrong,stray"),
                self.thorough(missed, *CHECK, *spare, "--cases=2"),
            ],
            "replay": [self.thorough(missed, "replay", *spare, "cases")],
            "fuzz": [
                self.thorough(".tested[].largest.steps int", *fuzz, "piles.json", "--only=wrong", "--dir=campaign", "--machine=alpha"),
                self.thorough(missed, *fuzz, *spare),
            ],
        }


class Reproduce(Second):
    def test_from_a_findings_own_snapshot(self):
        """Whether it is open, pending, ignored or obsolete."""
        self.lose_the_sources()
        for name, finding in self.findings().items():
            with self.subTest(name):
                self.reproduce(finding)


class Resume(Second):
    def test_a_models_campaign(self):
        self.relocate()
        then, kept = self.findings(), contents(self.campaign, "findings/**/*.in")
        self.resume(then["wrong"]["target"], ["piles.json", "--only=wrong", "--engine=libfuzzer", "--timeout=60s"])
        self.assertLessEqual(kept.items(), contents(self.campaign).items())

    def test_findings_keep_their_names(self):
        """Promises.printed() sees to those of `wrong` and `stray`, which take longer."""
        self.relocate()
        self.found_afresh(["leaks"], "piles.json", "--only=leaks")
        self.found_afresh(["dies.c"], *DIES)
        self.found_afresh(["slow.sh"], *SLOW, "--cases=2")

    def test_a_pending_finding_is_taken_up(self):
        self.relocate()
        then = self.findings()["killed.sh"]
        shutil.rmtree(self.campaign / "findings")  # the slow one has the same case
        original = (self.campaign / "pending" / then["id"] / "original.in").read_text()
        (now,) = self.checked(*KILLED, "--dir=campaign", "--cases=1")["findings"]
        self.assertEqual((now["target"], now["id"]), names(then | {"signature": "mismatch of killed.sh: wrong answer"}))
        self.assertEqual((self.here / now["case"]).with_name("original.in").read_text(), original)
        self.assertEqual(contents(self.campaign, "pending/**/*"), {})

    def test_an_obsolete_finding_fails_no_run(self):
        self.relocate()
        self.checked("sum.json", "--source=digit.sh", "--dir=campaign", "--cases=5", code=0)
        self.assertEqual(ids(self.status("campaign")["obsolete"]), [self.findings()["digit.sh"]["id"]])


class Ignore(Second):
    def test_each_rule_applies_until_it_is_taken_out(self):
        self.relocate()
        then, stored = self.findings(), load(self.here / IGNORE_FILE)
        for name in "wrong", "stray", "leaks", "dies.c":  # a run would try their cases on `known` too
            shutil.rmtree(self.campaign / "findings" / then[name]["id"])
        known = ["piles.json", "--only=known", "--dir=campaign"]
        notes = " ".join(self.checked(*known, code=0)["tested"][0]["notes"])
        self.assertEqual(ids(self.status("campaign")["ignored"]), ids([then["sanitizer"], then["mismatch"]]))
        for rule in stored["ignored"]:
            kind = "sanitizer" if "check" in rule else "mismatch"
            with self.subTest(kind):
                self.assertIn(rule["reason"], notes)
                others = [other for other in stored["ignored"] if other != rule]
                self.write(IGNORE_FILE, json.dumps(stored | {"ignored": others}))
                self.assertEqual(ids(self.checked(*known)["findings"]), [then[kind]["id"]])

    def test_a_new_rule_keeps_the_others(self):
        self.relocate()
        self.gf("ignore", self.findings()["slow.sh"]["id"], "--dir=campaign", "--reason=later")
        rules = load(self.here / IGNORE_FILE)["ignored"]
        self.assertEqual([rule["reason"] == "later" for rule in rules], [False, False, True])
        self.assert_includes(rules[:2], load(RELEASE / "project" / IGNORE_FILE)["ignored"])
        # Only a run that sets a failure aside prints this field, so fields.json lacks it.
        case = self.write("slow.in", (self.campaign / "findings" / rules[2]["finding"] / "case.in").read_text())
        self.assertIn(".tested[].excused.ignored int", fields(self.json("replay", *SLOW, case)))


class Examples(Case):
    def test_heat(self):
        """Its glue calls what the campaign's does not, for values, doubles and a clock."""
        shutil.copytree(RELEASE / "examples/heat", self.here, dirs_exist_ok=True)
        self.gf(*CHECK, "heat.json")
