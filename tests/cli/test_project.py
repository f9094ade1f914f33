"""The project's own rules: which folder may use which, and that the docs' commands work."""

import re
import shlex

from common import BUILD, ROOT, Case

MAY_USE = {
    "core": "",
    "reference": "",
    "support": "",
    "harness": "support",
    "sims": "core reference",  # and the public header: they have no private door
    "subjects": "harness support",
    "targets": "subjects harness support",
    "campaign": "subjects harness support",
    "cli": "campaign subjects harness support",
}
SEARCHED = ["fuzz", "fuzz/include", "fuzz/sims", "core", "core/include", "reference"]


def layer_of(path):
    parts = path.relative_to(ROOT).parts
    return parts[1] if parts[0] == "fuzz" else parts[0]


def sources():
    return [path for top in ("core", "reference", "fuzz") for path in ROOT.glob(f"{top}/**/*.[ch]")]


class Layers(Case):
    def test_dependencies_point_one_way(self):
        self.assertGreater(len(sources()), 100)
        for path in sources():
            layer = layer_of(path)
            allowed = {layer, *MAY_USE.get(layer, "").split()}
            allowed |= set() if layer in ("core", "reference") else {"include"}
            for name in re.findall(r'#include [<"](.*)[>"]', path.read_text()):
                places = [path.parent / name, *(ROOT / folder / name for folder in SEARCHED)]
                for header in [place.resolve() for place in places if place.is_file()][:1]:
                    self.assertIn(layer_of(header), allowed, f"{path} includes {name}")

    def test_the_harness_names_no_simulation(self):
        for path in sources():
            if layer_of(path) in ("support", "harness", "subjects", "targets", "campaign", "cli"):
                self.assertNotRegex(path.read_text(), "(?i)puyo|bomberman", path)

    def test_the_core_allocates_nothing(self):
        needed = self.call("nm", "-D", "--undefined-only", BUILD / "core/libgridfuzz.so")
        names = set(re.findall(r" U ([a-z]\w+)", needed))
        self.assertLessEqual(names, {"memcpy", "memmove", "memset", "memcmp", "bcmp", "strcmp"})
        self.assertIn("strcmp", names)


class Docs(Case):
    def test_the_readmes_commands_print_what_it_shows(self):
        """In a transcript, "..." stands for any text, and campaigns are cut short."""
        self.call("ln", "-s", ROOT / "examples", ROOT / "scripts", BUILD, ".")
        readme = (ROOT / "README.md").read_text()
        transcripts = re.findall(r"(?ms)^\$ (.*?)\n(.*?)(?=^\$ |^```)", readme)
        self.assertGreaterEqual(len(transcripts), 4)
        for line, shown in transcripts:
            words = shlex.split(line, comments=True)
            if words == ["scripts/test"]:  # which is what runs this
                words.append("--show-only")
            words += ["--time=2s"] if "fuzz" in words or words[0] == "scripts/fuzz" else []
            output = self.call(*words, code=int("mismatch" in shown)).replace(str(BUILD), "build")
            pattern = ".*".join(map(re.escape, shown.strip().split("...")))
            self.assertRegex(output, f"(?s){pattern}", line)

    def test_links_lead_somewhere_and_every_page_is_listed(self):
        pages = sorted(ROOT.glob("docs/*.md"))
        self.assertGreater(len(pages), 5)
        for page in ROOT / "README.md", *pages:
            for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
                self.assertTrue((page.parent / link).exists(), f"{page}: {link}")
        for page in pages:
            self.assertIn(f"(docs/{page.name})", (ROOT / "README.md").read_text())
