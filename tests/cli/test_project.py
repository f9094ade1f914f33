"""The project's own rules: which folder may use which, and that the docs' commands work."""

import graphlib
import re

from common import BUILD, ROOT, Case

# Each may use those before it.
LAYERS = "runtime support system input description compare loop modules executors store explain triage pool run campaign score report cli targets".split()
LIBC_ONLY = {"runtime", "support", "input", "compare", "loop", "modules"}  # which MSan and OSS-Fuzz build
MAY_USE = {
    "core": {"core", "core/include"},
    "core/include": {"core/include"},
    "reference": {"reference"},
    "include": {"include"},
    "sims": {"sims", "include", "core/include", "reference", "emulated"},  # they have no private door
    "emulated": {"emulated", "core", "core/include"},  # one more back end
    **{layer: {"include", *LAYERS[: index + 1]} for index, layer in enumerate(LAYERS)},
}
for layer in LIBC_ONLY:
    MAY_USE[layer] &= {"include", *LIBC_ONLY}
SEARCHED = ["fuzz", "fuzz/include", "fuzz/sims", "core", "core/include", "reference"]


def layer_of(path):
    parts = path.relative_to(ROOT).parts
    if "emulated" in parts:
        return "emulated"
    return parts[1] if parts[0] == "fuzz" else "core/include" if parts[1] == "include" else parts[0]


def includes_of(path):
    """The project's headers that a file includes. Only a name in <> may be the system's."""
    for line in re.findall(r"(?m)^\s*#\s*include\b\s*(.*)", path.read_text()):
        quote, name = re.match(r'([<"]?)([^>"]*)', line).groups()
        places = [path.parent / name, *(ROOT / folder / name for folder in SEARCHED)]
        found = [place.resolve() for place in places if place.is_file()]
        if not found and (quote != "<" or name.startswith("gridfuzz/")):
            raise AssertionError(f"{path}: cannot resolve {line}")
        yield from found[:1]


def sources():
    return [path for top in ("core", "reference", "fuzz") for path in ROOT.glob(f"{top}/**/*.[ch]")]


class Layers(Case):
    def test_dependencies_point_one_way(self):
        self.assertGreater(len(sources()), 100)
        for path in sources():
            for header in includes_of(path):
                self.assertIn(layer_of(header), MAY_USE[layer_of(path)], f"{path} includes {header}")

    def test_an_include_that_cannot_be_resolved_fails(self):
        for line in '"store/gone.h"', "<gridfuzz/gone.h>", "SOME_MACRO":
            with self.assertRaisesRegex(AssertionError, "cannot resolve"):
                list(includes_of(self.write("a.c", f"#include <stdio.h>\n#  include {line}\n")))

    def test_no_header_includes_its_callers(self):
        """A module is NAME.c and NAME.h. None may reach itself through what it includes."""
        uses = {}
        for path in sources():
            if layer_of(path) in LAYERS:
                module = path.with_suffix("")
                uses.setdefault(module, set()).update({h.with_suffix("") for h in includes_of(path)} - {module})
        self.assertGreater(len(list(graphlib.TopologicalSorter(uses).static_order())), 50)

    def test_json_stays_where_it_is_read_or_written(self):
        for path in sources():
            if layer_of(path) not in ("system", "description", "store", "report") and path.name not in ("cargo.c", "python_model.c"):  # which talk to tools
                self.assertNotRegex(path.read_text(), r"\bjson_(auto_)?t\b", path)

    def test_the_harness_names_no_simulation(self):
        for path in sources():
            if layer_of(path) in LAYERS:
                self.assertNotRegex(path.read_text(), r"(?i)puyo|bomberman|\btsu", path)

    def test_only_the_executors_know_what_kind_of_code_they_hold(self):
        for path in sources():
            if layer_of(path) in LAYERS and layer_of(path) != "executors" and path != ROOT / "fuzz/store/config.c":
                self.assertNotRegex(path.read_text(), r"\b(is_model|gf_tests_\w+|GF_OWN)\b", path)

    def test_the_core_allocates_nothing(self):
        needed = self.call("nm", "-D", "--undefined-only", BUILD / "core/libgridfuzz.so")
        names = set(re.findall(r" U ([a-z]\w+)", needed))
        self.assertLessEqual(names, {"memcpy", "memmove", "memset", "memcmp", "memchr", "bcmp", "strcmp"})
        self.assertIn("strcmp", names)


class Docs(Case):
    wants_lines = True

    def follow(self, page):
        """Runs a page's transcripts, in which "[...]" stands for any text. Returns how many commands ran."""
        transcripts = re.findall(r"(?ms)^\$ (.*?)\n(.*?)(?=^\$ |^```)", (ROOT / page).read_text())
        folder = self.here
        for line, shown in transcripts:
            line = line.partition(" #")[0].strip()
            if line.startswith("cd "):
                folder /= line.removeprefix("cd ")
                continue
            if line == "scripts/test":  # which is what runs this
                line += " --show-only"
            if re.search(r"\bfuzz\b", line):
                line += " --time=3s"
            output = self.shell(line, code=int("mismatch" in shown), cwd=folder).replace(str(BUILD), "build")
            pattern = ".*".join(map(re.escape, shown.strip().split("[...]")))
            self.assertRegex(output, f"(?s){pattern}", line)
        return len(transcripts)

    def test_the_readmes_commands_print_what_it_shows(self):
        self.call("ln", "-s", ROOT / "examples", ROOT / "scripts", ROOT / "corpus", BUILD, ".")
        self.assertGreaterEqual(self.follow("README.md"), 6)

    def test_the_tutorials_commands_print_what_it_shows(self):
        del self.env["GRIDFUZZ_NO_MSAN"]
        self.env["PATH"] = f"{BUILD}:{self.env['PATH']}"
        self.assertGreaterEqual(self.follow("docs/tutorial.md"), 12)

    def test_links_lead_somewhere_and_every_page_is_listed(self):
        pages = sorted(ROOT.glob("docs/*.md"))
        self.assertGreater(len(pages), 5)
        for page in ROOT / "README.md", *pages:
            for link, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text()):
                target = page.parent / link if link else page
                self.assertTrue(target.exists(), f"{page}: {link}")
                self.assertIn(target.resolve().relative_to(ROOT).parts[0], ("docs", "examples", "README.md", "CHANGELOG.md"), "as installed")
                if anchor:
                    headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
                    self.assertIn(anchor, [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings], page)
        for page in pages:
            self.assertIn(f"(docs/{page.name})", (ROOT / "README.md").read_text())
