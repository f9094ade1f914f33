"""The report, as headless Chromium shows it."""

import json
import os
import re

from urllib.parse import unquote

from common import FAULTY, HOSTILE, Case

# Steps back one frame, and then writes down what a reader would see.
PROBE = """<script>
const sides = () => document.querySelector(".sides")?.innerText.replace(/\\s/g, "");
const seen = {title: document.title, text: document.body.innerText, first: sides()};
seen.wrong = document.querySelectorAll(".wrong").length;
seen.heat_maps = document.querySelectorAll(".heat").length;
seen.moved = document.querySelectorAll(".move").length;
document.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowLeft"}));
seen.after_left_arrow = document.querySelector("[aria-pressed=true]")?.innerText;
seen.earlier = sides();
seen.wrong_earlier = document.querySelectorAll(".wrong").length;
seen.plots = document.querySelectorAll("polyline").length;
seen.colours = ["backgroundColor", "color"].map((key) => parseInt(getComputedStyle(document.body)[key].slice(4)));
document.body.innerHTML = "<xmp></xmp>";
document.querySelector("xmp").textContent = encodeURIComponent(JSON.stringify(seen));
</script>"""


class Report(Case):
    wants_lines = True

    def browse(self, *flags):
        page = (self.here / "gridfuzz-out/report.html").read_text()
        self.assertNotRegex(page, r"<(link|img|script[^>]* src)")
        self.write("alone/report.html", page.replace("</body>", PROBE + "</body>"))
        quiet = "gpu quic background-networking component-update sync dev-shm-usage".split()
        flags += ("--headless", "--no-first-run", *(f"--disable-{part}" for part in quiet))
        flags += ("--no-sandbox",) if os.geteuid() == 0 else ()
        browser = ["chromium", f"--user-data-dir={self.scratch}/browser"]
        dom = self.call(*browser, *flags, "--dump-dom", (self.here / "alone/report.html").as_uri())
        return json.loads(unquote(re.search("<xmp>(.*)</xmp>", dom)[1]))

    def test_a_finding_steps_through_its_divergence_in_light_and_dark(self):
        self.env["GRIDFUZZ_FAULT"] = "given_grid"
        self.searched("fuzz", "faulty_bomberman", "--engine=libfuzzer", "--seed=1", program=FAULTY)
        seen = self.browse()
        self.assertEqual(seen["title"], "1 finding: faulty report")
        self.assertEqual((seen["first"], seen["wrong"]), ("thecaseO.referenceOOtimersO.", 2))
        self.assertEqual((seen["earlier"], seen["wrong_earlier"]), ("thecaseO.referenceOOtimersOO", 0))
        self.assertEqual(seen["plots"], 2)
        self.assertIn("size of N\t1-56-2021-127128-200\n", seen["text"])
        page, ink = seen["colours"]
        self.assertGreater(page - ink, 150)
        page, ink = self.browse("--blink-settings=preferredColorScheme=0")["colours"]
        self.assertGreater(ink - page, 150)

    def test_hostile_output_stays_text(self):
        self.finding("check", "puyo", "--seed=1", "--", "sh", "-c", f"{HOSTILE}; {HOSTILE} >&2")
        self.gf("report")
        seen = self.browse()
        self.assertEqual(seen["title"], "1 finding: gridfuzz report")
        self.assertIn(r"</script><script>document.title=1</script>]]>\x1B[2J\x01\xFF", seen["first"])
