"""check, shrink and repro, on the core and on planted faults."""

import re
import shutil

from common import BUILD, FAULTY, IS_LONG_RUN, ROOT, Case, long_run_only


class Check(Case):
    @long_run_only
    def test_the_core_passes(self):
        result = self.json("check", "--cases=600", "--seed=1")
        self.assertEqual((result["version"], result["cases"], result["findings"]), (1, 1800, []))

    def test_the_faulty_solvers_are_right_until_a_fault_is_planted(self):
        self.gf("check", "--cases=600", "--seed=1", program=FAULTY)

    def test_planted_faults_are_caught_within_10000_cases(self):
        faults = re.findall(r"(?m)^FAULT\((\w+), ([a-z]+)_", (ROOT / "bench/faults/faults.def").read_text())
        self.assertGreaterEqual(len(faults), 30)
        for fault, sim in faults if IS_LONG_RUN else faults[::4]:
            with self.subTest(fault):
                self.env |= {"GRIDFUZZ_FAULT": fault}
                brief = ["--time=10s"] * (fault == "short_bomb_list")  # found at once, and shrunk for a minute
                self.finding("check", f"faulty_{sim}", "--cases=10000", "--seed=1", f"--dir={fault}", *brief, program=FAULTY)

    def test_any_number_of_jobs_finds_the_same(self):
        self.env["GRIDFUZZ_FAULT"] = "fourteen_steps"
        results = [self.json("check", "faulty_puyo", "--seed=2", f"--jobs={n}", f"--dir={n}", program=FAULTY, code=1) for n in (1, 5)]
        self.assertEqual(results[0]["cases"], results[1]["cases"])
        self.assertEqual(*(self.case_of(result["findings"][0]) for result in results))


class Repro(Case):
    def test_a_finding_is_drawn_can_be_moved_and_passes_once_fixed(self):
        self.env["GRIDFUZZ_FAULT"] = "given_grid"
        finding = self.finding("check", "faulty_bomberman", "--seed=1", program=FAULTY)
        shown = self.shell(finding["repro"], code=1)
        self.assertIn("First wrong at: N = 5", shown)
        self.assertRegex(shown, r"OO +O\. +-x")
        self.assertEqual(self.shell(re.search("gdb --args (.*)", shown)[1]), "O.\n")
        shutil.move((self.here / finding["case"]).parent, self.here / "moved")
        self.gf("repro", "moved", program=FAULTY, code=1)
        del self.env["GRIDFUZZ_FAULT"]
        self.gf("repro", "moved", program=FAULTY)

    def test_a_stray_read_names_its_function_and_links_its_board(self):
        self.env["GRIDFUZZ_FAULT"] = "reads_below_floor"
        finding = self.finding("check", "faulty_puyo", "--seed=1", program=FAULTY)
        self.assertEqual(finding["kind"], "sanitizer")
        self.assertIn("puyo_search.c", finding["summary"])
        self.assertIn(self.case_of(finding), self.gf("run", "puyo", "--trace", stdin=finding["url"]))

    def test_an_engines_crash_file_reproduces_and_shrinks(self):
        self.env["GRIDFUZZ_FAULT"] = "no_square"
        self.call(BUILD / "bench/libexec/faulty/libfuzzer-asan-faulty_puyo", "-seed=1", code=77)
        (crash,) = self.here.glob("crash-*")
        self.assertEqual(self.finding("repro", "faulty_puyo", crash, program=FAULTY)["differing"], ["bits"])
        self.gf("shrink", "faulty_puyo", crash, "--out=small.in", program=FAULTY, code=1)
        self.assertEqual((self.here / "small.in").read_text()[-14:], "RR....\nRR....\n")
