"""--against: a subject's own code at an older commit, as its reference."""

import json
import shutil

from common import MARKS, Case, count_c, count_py

GLUE = """#include <gridfuzz/model.h>
#include "../src/engine.h"
static int64_t n;
void gridfuzz_start(const gf_input *input) { n = gf_value(input, "N"); }
void gridfuzz_show(gf_view *view) { gf_show_value(view, "scaled", scale(n)); }
"""
ENGINE = "#include <factor.h>\nstatic int64_t scale(int64_t n) { return FACTOR * n + (n == WRONG); }\n"


class Against(Case):
    def setUp(self):
        super().setUp()
        self.env |= {"GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CONFIG_SYSTEM": "/dev/null"}

    def git(self, folder, *words):
        settings = "-c user.name=test -c user.email=test@localhost -c protocol.file.allow=always".split()
        return self.call("git", *settings, "-C", folder, *words).strip()

    def commit(self, folder):
        self.git(folder, "init", "-q")
        self.git(folder, "add", "-A")
        self.git(folder, "commit", "-qm", "a step")
        return self.git(folder, "rev-parse", "HEAD")

    def lay_out(self, **keys):
        """The engine and its submodule are committed. The glue, in a subfolder, is not."""
        self.write("library/factor.h", "#define FACTOR 2\n")
        self.commit("library")
        self.write("my repo/src/engine.h", ENGINE.replace("WRONG", "-1"))
        self.git("my repo", "init", "-q")
        self.git("my repo", "submodule", "add", "-q", self.here / "library", "third/library")
        first = self.commit("my repo")
        self.write("my repo/fuzz/glue.c", GLUE)
        described = {"version": 2, "input": ["N"], "limits": {"N": [0, 9]}, "flags": "-I../third/library", "subjects": {"new": "glue.c"}}
        self.write("my repo/fuzz/m.json", json.dumps(described | keys))
        return first

    def check(self, *more):
        return "check", "my repo/fuzz/m.json", "--seed=1", "--cases=100", "--jobs=1", *more

    def test_a_dirty_tree_is_held_to_its_commit_and_left_as_it_is(self):
        first = self.lay_out()
        shown = self.gf(*self.check("--against=HEAD"))
        self.assertIn("has the same code as the reference", shown)
        self.assertIn(f"{first[:7]} lacks my repo/fuzz/glue.c", shown)
        self.write("my repo/src/engine.h", ENGINE.replace("WRONG", "7"))
        self.git("my repo", "add", "src")
        before = self.git("my repo", "status", "--porcelain"), (self.here / "my repo/.git/index").read_bytes()
        self.env["GIT_INDEX_FILE"] = str(self.here / "my repo/.git/index")  # as in a hook
        finding = self.finding(*self.check("--against=HEAD"))
        del self.env["GIT_INDEX_FILE"]
        self.assertIn(f"scaled is 15 in new, and 14 in {first[:7]}", finding["summary"])
        self.assertEqual((self.here / "my repo/.git/index").read_bytes(), before[1])
        self.assertEqual(self.git("my repo", "status", "--porcelain"), before[0])

        self.commit("my repo")  # HEAD has the fault now, and the finding keeps its own commit
        self.gf("repro", finding["id"], code=1)
        self.gf("corpus", "add", finding["id"], "--name=seven")
        self.assertIn("scaled 14", (self.here / "corpus/m/seven.out").read_text())
        self.searched("fuzz", *self.check()[1:2], "--against=HEAD~1", "--dir=campaign", "--engine=libfuzzer")
        self.write("my repo/src/engine.h", ENGINE.replace("WRONG", "-2"))
        self.gf(*self.check(f"--against={first}"))
        self.assertIn("is fixed", self.errors)

    def test_a_submodule_is_taken_at_its_older_commit(self):
        self.lay_out(reference={"git": "HEAD"})
        self.write("my repo/third/library/factor.h", "#define FACTOR 3\n")
        self.commit("my repo/third/library")
        finding = self.finding(*self.check())
        self.assertIn("scaled is 3 in new, and 2", finding["summary"])
        self.assertIn("scaled 8", self.gf("run", "my repo/fuzz/m.json", stdin="4\n"))
        self.commit("my repo")
        self.gf("repro", "my repo/fuzz/m.json", finding["id"], code=1)

    def test_todays_file_cannot_slip_into_the_reference(self):
        self.lay_out()
        self.write("my repo/fuzz/glue.c", GLUE.replace("../src", str(self.here / "my repo/src")))
        self.refuses("would be built with today's my repo/src/engine.h", *self.check("--against=HEAD"))

    def test_a_script_gets_its_older_modules(self):
        self.write("code/rule.py", "EXTRA = 0\n")
        self.commit("code")
        self.write("code/rule.py", "EXTRA = 1\n")
        self.write("code/new.py", "")
        self.write("code/main.py", count_py("n += rule.EXTRA", "import rule, new"))
        self.write("marks.json", json.dumps(MARKS))
        self.assertEqual(self.finding("check", "marks.json", "--source=code/main.py", "--against=HEAD")["kind"], "mismatch")

    def test_a_file_that_has_moved_does_not_hide_its_older_self(self):
        program = count_c("n += EXTRA;", '#include "extra.h"')
        moves = {  # the commit's files, today's in their place, and the subject
            "header": ({"inc/extra.h": "#define EXTRA 0", "m.c": program}, {"extra.h": "#define EXTRA 1", "m.c": program}, "m.c"),
            "script": ({"a.py": count_py("n += 0")}, {"b.py": count_py("n += 1")}, "b.py"),
            "package": ({"rule.py": "N = 0", "m.py": count_py("n += rule.N", "import rule")},
                        {"rule/__init__.py": "N = 1", "m.py": count_py("n += rule.N", "import rule")}, "m.py"),
        }
        self.write("marks.json", json.dumps(MARKS))
        for name, (then, now, subject) in moves.items():
            for file, text in then.items():
                self.write(f"{name}/{file}", text)
            self.commit(name)
            for file in then:
                (self.here / name / file).unlink()
            for file, text in now.items():
                self.write(f"{name}/{file}", text)
            flags = ["--flags=-Iheader/inc"] * (name == "header")
            words = "check", "marks.json", f"--source={name}/{subject}", "--against=HEAD", "--cases=5", f"--dir=out-{name}", *flags
            self.assertEqual(self.finding(*words)["kind"], "mismatch", name)
        self.env["PYTHONPATH"] = str(self.here / "package")
        self.refuses("PYTHONPATH would give it today's", *words)

    def test_what_stands_in_the_way_is_named(self):
        self.lay_out()
        self.refuses("v9 is no commit of the repository", *self.check("--against=v9"))
        self.refuses("give one reference", *self.check("--against=HEAD", "--reference=my repo/fuzz/glue.c"))
        self.write("marks.json", json.dumps(MARKS))
        self.refuses("can build only sources", "check", "marks.json", "--against=HEAD", "--", "true")
        self.write("loose.py", count_py())
        self.refuses("lies in a git repository", "check", "marks.json", "--against=HEAD", "--source=loose.py")
        self.commit("my repo")
        (self.here / "my repo").rename(self.here / "whole")
        self.git(".", "clone", "-q", "--depth=1", "--recurse-submodules", (self.here / "whole").as_uri(), "my repo")
        self.refuses("is a shallow clone that lacks HEAD~1", *self.check("--against=HEAD~1"))
        shutil.rmtree(self.here / "my repo/.git")
        self.write("my repo/.gitignore", "*\n!.gitignore\n")
        self.commit("my repo")
        self.refuses("has none of its files", *self.check("--against=HEAD"))
