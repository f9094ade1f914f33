"""What release 52a6cd6 stored and promised, held to this build, and what the tests of all releases share.
See tests/release/README.md."""

import ctypes
import json
import re
import shutil

from common import BUILD, ROOT, Case

RELEASE = ROOT / "tests/release/52a6cd6"
MADE_IN = "/srv/project"
KINDS = {"mismatch", "property", "crash", "sanitizer", "hang", "flaky"}
LAND = ["project/land.json", "--reference=project/naive.py"]
# The words that made each finding in a user's program, by the name of that program.
SET_UPS = {
    "count.c": [*LAND, "--source=project/count.c"],
    "stray.c": [*LAND, "--link=project/stray.c"],
    "raises.py": [*LAND, "--source=project/raises.py"],
    "sleeps.py": [*LAND, "--source=project/sleeps.py", "--timeout=500ms"],
    "mended.py": [*LAND, "--source=project/mended.py"],
    "once.py": [*LAND, "--", "project/once.py"],
    "dice.py": ["project/land.json", "--reference=project/dice.py", "--source=project/naive.py"],
    "echo": ["bomberman", "--limit=R=4", "--limit=C=4", "--", "/bin/echo", "0"],
}
XXH3 = ctypes.CDLL("libxxhash.so.0").XXH3_64bits
XXH3.argtypes, XXH3.restype = [ctypes.c_char_p, ctypes.c_size_t], ctypes.c_uint64


def load(path):
    return json.loads(path.read_text())


def ids(findings):
    return sorted(finding["id"] for finding in findings)


def every_finding(status):
    return [finding for state in ("findings", "fixed", "obsolete", "ignored") for finding in status.get(state, [])]


def contents(folder, pattern="**/*"):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.glob(pattern) if path.is_file()}


def culprit(finding):
    """Its key in SET_UPS, or else its simulation."""
    if finding["subject"] != "reference":
        return finding["subject"]
    words = finding["setup"]["reference"]["words"]
    return words[0].split("/")[-1] if words else finding["sim"]


def digest(data):
    data = data.encode() if isinstance(data, str) else data
    return XXH3(data, len(data))


def names(finding):
    """The target and the id, as the release derives them from a set-up with a user's program."""
    setup = {key: value for key, value in finding["setup"].items() if key != "allowance"}
    text = json.dumps(setup, separators=(",", ":"), ensure_ascii=False)
    target = f"{finding['sim']}.{digest(text) >> 40:06x}"
    key = f"{target} {finding['signature']} 0"
    return target, f"{finding['sim']}-{digest(key) >> 40:06x}"


def code_of_once(folder):
    """The release's hash of once.py and its reference, if they lie in this folder."""
    subject, reference = (
        digest(f"{folder}/{name} {digest((RELEASE / 'project' / name).read_bytes()):x}\n") for name in ("once.py", "naive.py")
    )
    return f"{(subject + 3 * reference) % 2**64:016x}"


def fields(value, path=""):
    """Each "PATH TYPE" in a JSON value. Keys that are data, and not names of fields, become "*"."""
    found = {f"{path} {type(value).__name__}"} if path else set()
    if isinstance(value, list):
        for item in value:
            found |= fields(item, f"{path}[]")
    elif isinstance(value, dict):
        is_data = re.search(r"^\.targets$|\.situations(\.\*)*$", path)
        for key, item in value.items():
            found |= fields(item, f"{path}.{'*' if is_data else key}")
    return found


class Stored(Case):
    """Has a copy of a release's campaign, in ./campaign."""

    release = RELEASE

    def setUp(self):
        super().setUp()
        self.campaign = shutil.copytree(self.release / "campaign", self.here / "campaign")

    def stored(self):
        """Each finding.json, by its folder."""
        return {path.parent: load(path) for path in self.campaign.glob("*/*/finding.json")}

    def findings(self):
        return {culprit(finding): finding for finding in self.stored().values()}

    def rewrite(self, changes):
        """Replaces text in the campaign's files, and in their paths."""

        def moved(text):
            return re.sub("|".join(map(re.escape, changes)), lambda match: changes[match[0]], text)

        old = self.campaign.rename(self.here / "old")
        for name, data in contents(old).items():
            shutil.copymode(old / name, self.write(f"campaign/{moved(name)}", moved(data.decode())))
        shutil.rmtree(old)

    def relocate(self):
        """Makes the campaign what the release would have stored with the sources in ./project."""
        project = str(shutil.copytree(self.release / "project", self.here / "project"))
        changes = {MADE_IN: project}
        if once := self.findings().get("once.py"):
            self.assertEqual(once["code"], code_of_once(MADE_IN))
            changes[once["code"]] = code_of_once(project)
        for folder, finding in self.stored().items():
            if finding["target"] != finding["sim"]:
                target, id = names(finding)
                self.assertEqual(target, finding["target"])
                self.assertTrue(id == finding["id"] or folder.parent.name == "pending", folder)
                changes |= zip((target, id), names(json.loads(json.dumps(finding).replace(MADE_IN, project))))
        self.rewrite(changes)

    def lose_the_sources(self):
        """In case this machine has MADE_IN."""
        self.rewrite({MADE_IN: str(self.here / "gone")})

    def assert_includes(self, now, then, path=""):
        """Equal, but for fields that were added."""
        if isinstance(then, dict):
            for key in then:
                self.assertIn(key, now, path)
                self.assert_includes(now[key], then[key], f"{path}.{key}")
        elif isinstance(then, list):
            self.assertEqual(len(now), len(then), path)
            for index, pair in enumerate(zip(now, then)):
                self.assert_includes(*pair, f"{path}[{index}]")
        elif path.endswith(".repro"):  # it starts with the program, wherever that is
            self.assertEqual(now.split()[-2:], then.split()[-2:], path)
        else:
            self.assertEqual((now, type(now)), (then, type(then)), path)

    def reproduce(self, finding, **options):
        (folder,) = self.campaign.glob(f"*/{finding['id']}")
        again = self.finding("repro", folder, **options)
        for key in finding.keys() & {"id", "kind", "step"}:
            self.assertEqual(again[key], finding[key], key)

    def resume(self, target, words, fixes=None, code=1, **options):
        """Fuzzes on as a stored machine. Nothing may be lost, and only `fixes` may change sides."""
        before, cases = self.status("campaign"), contents(self.campaign, "corpus/*/*")
        news = contents(self.campaign, "machines/*/news/*")
        machine = "alpha" if target in load(self.campaign / "machines/alpha/state.json")["targets"] else "beta"
        time = "--time=1s" if code else "--time=2s"  # a clean run must get to a case
        run = self.json("fuzz", "--dir=campaign", f"--machine={machine}", time, "--jobs=1", *words, code=code, **options)
        after, added = self.status("campaign"), run["cases_this_run"]
        self.assertEqual(list(run["targets"]), [target])
        self.assertEqual(run["cases"], added + sum(row["cases"] for row in before["workers"] if row["target"] == target))
        self.assertEqual(after["cases"], before["cases"] + added)
        self.assertEqual(
            {row["name"]: row["cases"] for row in after["machines"]},
            {row["name"]: row["cases"] + added * (row["name"] == machine) for row in before["machines"]},
        )
        self.assertEqual(ids(after["findings"]), [id for id in ids(before["findings"]) if id != fixes])
        self.assertEqual(ids(after["fixed"]), sorted(ids(before["fixed"]) + [fixes] * bool(fixes)))
        for state in "obsolete", "ignored":
            self.assertEqual(ids(after[state]), ids(before[state]))
        self.assertEqual(after["damaged"], [])
        self.assertEqual(contents(self.campaign, "damaged/**/*"), {})
        self.assertLessEqual((cases | news).items(), contents(self.campaign).items())


class EveryRelease:
    """For a Stored that has the `kinds` of its open findings, the `culprits` of all, and `printed()`."""

    def test_the_fixture_is_whole(self):
        status = load(self.release / "status.json")
        self.assertEqual({finding["kind"] for finding in status["findings"]}, self.kinds)
        self.assertEqual(set(self.findings()), self.culprits)
        self.assertEqual(ids(self.stored().values()), ids(every_finding(status)))
        news = [line for path in self.campaign.glob("machines/*/news/*") for line in path.read_text().splitlines()[1:]]
        self.assertEqual({line.replace(" ", "/") for line in news}, set(contents(self.campaign / "corpus")))

    def test_status_as_json(self):
        self.assert_includes(self.json("status", "--dir=campaign", code=1), load(self.release / "status.json"))
        self.assertEqual(contents(self.campaign), contents(self.release / "campaign"))

    def test_status_as_text_has_the_same_names_and_counts(self):
        def facts(text):
            return set(re.findall(r"\b(?:\w+[-.][0-9a-f]{6}|alpha|beta|\d+(?:,\d{3})+)\b", text))

        then = facts((self.release / "status.txt").read_text())
        self.assertGreater(len(then), 20)
        self.assertLessEqual(then, facts(self.gf("status", "--dir=campaign", code=1)))

    def test_the_report_has_every_finding_and_machine(self):
        self.gf("report", "--dir=campaign")
        page, status = (self.campaign / "report.html").read_text(), load(self.release / "status.json")
        for name in *ids(every_finding(status)), "alpha", "beta":
            self.assertTrue(name in page, name)

    def test_merging_twice_is_merging_once(self):
        self.campaign.rename(self.here / "other")
        self.campaign.mkdir()
        merged = []
        for _ in range(2):
            self.assert_includes(self.json("merge", "other", "--dir=campaign", code=1), load(self.release / "status.json"))
            page = self.campaign / "report.html"
            page.write_text(re.sub(r'"written": ?\d+', "", page.read_text()))
            merged.append(contents(self.campaign))
        self.assertEqual(*merged)
        for pattern in "corpus/*/*", "findings/**/*", "pending/**/*", "machines/*/news/*", "machines/*/*.json":
            self.assertLessEqual(contents(self.release / "campaign", pattern).items(), merged[0].items(), pattern)

    def test_every_command_and_option(self):
        values = {"N": "1", "K": "1", "S": "1", "D": "30s", "MB": "64", "E": "1e-9", "NAME=MAX": "R=4", "FILE": self.write("file.c", "")}
        self.gf("--version")
        for command, options in load(self.release / "options.json").items():
            self.assertRegex(self.gf("--help"), rf"(?m)^ +{command}\b")
            listed = re.findall(r"--[a-z-]+", self.gf(command, "--help"))
            for name, *value in map(str.split, options):
                with self.subTest(command=command, option=name):
                    self.assertIn(name, listed)
                    self.gf(command, name, *(values.get(word, "afl") for word in value), "--help")

    def test_every_json_field_with_its_type(self):
        printed = self.printed()
        for command, then in load(self.release / "fields.json").items():
            with self.subTest(command):
                self.assertLessEqual(set(then), set().union(*map(fields, printed[command])))
                self.assertEqual({summary["version"] for summary in printed[command]}, {1})


class Reproduce(Stored):
    def test_from_a_findings_own_copies(self):
        """The fixed one too, since its copy is from before the fix. A command has no copy."""
        findings = self.findings()
        self.lose_the_sources()
        for name in sorted(SET_UPS.keys() - {"once.py"}):
            with self.subTest(name):
                self.reproduce(findings[name])


class Resume(Stored):
    def test_names_are_the_releases(self):
        """This set-up has no path of a user's, so nothing stands between the two builds."""
        then, now = self.findings()["echo"], self.finding("check", "--seed=1", "--jobs=1", *SET_UPS["echo"])
        self.assertEqual((now["target"], now["id"]), (then["target"], then["id"]))
        self.resume(then["target"], SET_UPS["echo"])

    def test_the_core(self):
        self.resume("puyo", ["puyo"], code=0)

    def test_open_findings_stay_open_and_keep_their_ids(self):
        self.relocate()
        for name in "count.c", "stray.c", "sleeps.py":
            with self.subTest(name):
                self.resume(self.findings()[name]["target"], SET_UPS[name])
        # So short a run may not meet its fault again, and so cannot rule out a duplicate.
        for name in "count.c", "stray.c", "raises.py", "dice.py":
            with self.subTest(name):
                now = self.finding("check", f"--dir=afresh/{name}", "--seed=1", "--jobs=1", *SET_UPS[name])
                self.assertEqual(now["id"], self.findings()[name]["id"])

    def test_a_pass_of_the_same_code_does_not_fix_a_flaky_finding(self):
        self.relocate()
        finding = self.findings()["once.py"]
        self.assertIn("stays open", self.gf("repro", f"campaign/findings/{finding['id']}", code=1))
        self.resume(finding["target"], SET_UPS["once.py"])

    def test_a_fixed_finding_stays_fixed(self):
        self.relocate()
        self.resume(self.findings()["mended.py"]["target"], SET_UPS["mended.py"], code=0)

    def test_a_mended_subjects_finding_becomes_fixed(self):
        self.relocate()
        self.write("project/lib/most.h", "#define MOST 16\n")
        finding = self.findings()["count.c"]
        self.resume(finding["target"], SET_UPS["count.c"], fixes=finding["id"], code=0)


class SimulationsInC(Stored):
    def build(self, source):
        self.call("cmake", "--install", BUILD, "--prefix=prefix")
        shutil.copytree(source, self.here / "source")
        self.call("cmake", "-Ssource", "-Bbuilt", "-GNinja", "-DCMAKE_C_COMPILER=clang", f"-DCMAKE_PREFIX_PATH={self.here}/prefix")
        self.call("ninja", "-Cbuilt")
        return f"built/{source.name}"

    def test_the_broken_property(self):
        program, then = self.build(RELEASE / "project/tally"), self.findings()["tally"]
        self.reproduce(then, program=program)
        self.resume("tally", [], program=program)
        self.assertEqual(self.finding("check", "--seed=1", "--jobs=1", program=program)["id"], then["id"])

    def test_the_life_example(self):
        program = self.build(RELEASE / "examples/life")
        self.gf("check", "--cases=100", program=program)
        self.gf("fuzz", "--time=2s", "--jobs=1", program=program)


class Promises(EveryRelease, Stored):
    wants_lines = True

    kinds = KINDS
    culprits = {*SET_UPS, "tally"}

    def test_the_verbs_of_corpus(self):
        self.gf("corpus", "add", f"campaign/findings/{self.findings()['echo']['id']}", "--name=kept", "--to=corpus")
        self.gf("corpus", "merge", "puyo", "campaign/corpus/puyo", "--to=corpus")
        self.gf("corpus", "minimize", "corpus")
        self.assertEqual(self.json("replay", "corpus/bomberman/kept.in")["cases"], 1)

    def printed(self):
        """Objects that between them have every field, by command."""
        echo, folder = SET_UPS["echo"], f"campaign/findings/{self.findings()['echo']['id']}"
        self.write("cases/wide.in", "1 5 1\n.....\n")
        self.write("cases/small.in", "1 1 1\n.\n")
        self.write("bad/bomberman/bad.in", "1 1 1\n?\n")
        self.write("hurt/findings/empty/finding.json", "")
        fuzz = ["fuzz", "--dir=campaign", "--machine=beta", "--time=1s", "--jobs=1"]
        return {
            "status": [self.json("status", "--dir=campaign", code=1), self.json("status", "--dir=hurt", code=2)],
            "merge": [self.json("merge", "campaign", "--dir=all", code=1)],
            "repro": [self.json("repro", folder, code=1)],
            "check": [self.json("check", "--seed=1", *echo, code=1), self.json("check", "puyo", "--cases=10")],
            "replay": [self.json("replay", echo[0], "cases", *echo[1:], code=1), self.json("replay", "bomberman", "cases", "bad", code=2)],
            "fuzz": [self.json(*fuzz, *echo, code=1)],
        }


class Examples(Case):
    """As the release's docs run them, but cut short."""

    def setUp(self):
        super().setUp()
        shutil.copytree(RELEASE / "examples", self.here, dirs_exist_ok=True)

    def test_bomberman(self):
        finding = self.finding("check", "bomberman", "--seed", "1", "--source", "bomberman/mine.cpp")
        self.assertEqual(finding["kind"], "mismatch")
        self.shell(finding["repro"], code=1)
        self.gf("fuzz", "bomberman", "--link", "bomberman/fast.c", "--time", "2s", "--jobs", "1")

    def test_puyo(self):
        self.gf("fuzz", "puyo", "--link", "puyo/fast.c", "--time", "2s", "--jobs", "1")

    def test_islands(self):
        words = ["islands/islands.json", "--reference", "islands/naive.py", "--source", "islands/euler.c"]
        self.gf("gen", words[0], "--count", "3")
        self.assertEqual(self.finding("check", *words, "--seed", "1")["kind"], "mismatch")

    def test_ripening(self):
        words = ["ripening/ripening.json", "--reference", "ripening/naive.py", "--source", "ripening/queue.cpp"]
        self.gf("check", *words, "--cases", "50")
