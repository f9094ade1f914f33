"""Campaigns: findings, resuming, and what can go wrong in a night."""

import os
import shutil
import signal
import time

from common import BUILD, FAULTY, GRIDFUZZ, PATIENCE, ROOT, SUBJECTS, Case

BRIEF = ["--time=1s", "--jobs=1", "--engine=libfuzzer"]
ENDLESS = ["fuzz", "--time=forever", "--jobs=2", "puyo"]


class Findings(Case):
    def test_even_a_short_run_gives_each_engine_each_simulation(self):
        result = self.json("fuzz", "--time=2s")
        ran = {(worker["sim"], worker["engine"]) for worker in result["workers"] if worker["cases"]}
        self.assertEqual(len(ran), 6)
        self.assertEqual(result["cases"], sum(worker["cases"] for worker in result["workers"]))
        self.assertTrue((self.here / "gridfuzz-out/report.html").exists())

    def test_three_faults_are_three_findings_until_they_are_fixed(self):
        self.env["GRIDFUZZ_FAULT"] = "given_grid,no_carry,reads_below_floor"
        campaign = self.start(FAULTY, "fuzz", "--time=forever", "--jobs=4", "--seed=1")
        self.until(lambda: len(self.status()["findings"]) >= 3)
        campaign.terminate()
        self.assertEqual(campaign.wait(PATIENCE), 1)
        findings = self.json("status", program=FAULTY, code=1)["findings"]
        self.assertEqual(sorted(finding["subject"] for finding in findings), ["bits", "search", "timers"])
        for finding in findings:
            self.shell(finding["repro"], code=1)
        del self.env["GRIDFUZZ_FAULT"]
        self.assertEqual(self.gf("fuzz", *BRIEF, program=FAULTY).count("Fixed since the last run"), 3)

    def test_a_frequent_stray_read_does_not_hide_a_wrong_answer(self):
        self.env["GRIDFUZZ_FAULT"] = "reads_below_floor,fours_stay"
        campaign = self.start(FAULTY, "fuzz", "faulty_puyo", "--time=forever", "--jobs=4", "--seed=1")
        self.until(lambda: {f["kind"] for f in self.status()["findings"]} >= {"sanitizer", "mismatch"})
        campaign.terminate()
        for finding in self.status()["findings"]:
            self.assertRegex(self.shell(finding["repro"].replace(str(GRIDFUZZ), str(FAULTY)), code=1), f"^{finding['kind']}")

    def test_a_worker_that_cannot_start_ends_the_run(self):
        for part in "libexec", "share":
            shutil.copytree(BUILD / part, self.here / "copy" / part, copy_function=os.symlink)
        copy = shutil.copy(GRIDFUZZ, self.here / "copy")
        target = self.here / "copy/libexec/gridfuzz/libfuzzer-bridge"
        target.unlink()
        self.refuses("is missing, so libfuzzer cannot run", "fuzz", "puyo", *BRIEF, program=copy)
        self.write(target, "#!/bin/sh\necho no such library >&2").chmod(0o755)
        self.refuses("no such library", "fuzz", "puyo", *BRIEF, program=copy)


class Accidents(Case):
    def run_further(self, *wrapper):
        before = self.status()["cases"]
        campaign = self.start(*wrapper, GRIDFUZZ, *ENDLESS)
        self.until(lambda: self.status()["cases"] > before)
        return campaign

    def stored(self):
        return {path: path.read_bytes() for path in self.here.glob("gridfuzz-out/corpus/*/*.in")}

    def test_however_it_is_ended_nothing_is_left_and_nothing_is_lost(self):
        for number, code in (signal.SIGINT, 0), (signal.SIGKILL, -9), (signal.SIGTERM, 0), (signal.SIGHUP, 0):
            campaign = self.run_further("env", "--default-signal")
            cases, stored = self.status()["cases"], self.stored()
            campaign.send_signal(number)
            self.assertEqual(campaign.wait(PATIENCE), code)
            self.assert_nothing_left()
            self.assertGreaterEqual(self.json("status")["cases"], cases)
            self.assertLessEqual(stored.items(), self.stored().items())

    def test_a_scheduler_that_signals_every_process(self):
        slow = "sleep 0.2; echo 0"
        campaign = self.start(GRIDFUZZ, *ENDLESS, "--", "sh", "-c", slow)
        self.until(lambda: self.status()["cases"] > 10)
        self.signal_all(signal.SIGTERM)
        self.assertEqual(campaign.wait(PATIENCE), 1)
        self.assertEqual([finding["kind"] for finding in self.status()["findings"]], ["mismatch"])
        self.assert_nothing_left()

    def test_nohup_and_a_pause_longer_than_the_time_out(self):
        campaign = self.run_further("nohup")
        campaign.send_signal(signal.SIGHUP)
        self.signal_all(signal.SIGSTOP)
        time.sleep(7)
        cases = self.status()["cases"]
        self.signal_all(signal.SIGCONT)
        self.until(lambda: self.status()["cases"] > cases + 20000)
        self.assertIsNone(campaign.poll())
        campaign.terminate()
        self.assertEqual(campaign.wait(PATIENCE), 0)

    def test_a_full_disk_damages_nothing(self):
        self.call("cc", "-shared", "-fPIC", SUBJECTS / "full_disk.c", "-o", "full_disk.so")
        campaign = self.run_further("env", f"LD_PRELOAD={self.here}/full_disk.so")
        self.write("full", "")
        self.assertEqual(campaign.wait(PATIENCE), 2)
        self.assertIn("cannot write: No space left on device", (self.here / "log").read_text())
        self.assertEqual(self.json("status")["damaged"], [])
        self.assert_nothing_left()

    def test_a_read_only_folder(self):
        (self.here / "gridfuzz-out").mkdir(0o555)
        as_user = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] if os.geteuid() == 0 else []
        self.call(*as_user, GRIDFUZZ, "fuzz", *BRIEF, code=2)
        self.assertIn("gridfuzz-out/machines: cannot make the folder: Permission denied", self.errors)

    def test_damaged_files_are_named_and_set_aside(self):
        self.gf("fuzz", "puyo", *BRIEF, "--machine=m")
        damaged = ["machines/m/state.json", "corpus/puyo/0123456789abcdef.in", "findings/puyo-000000/finding.json"]
        for name in damaged:
            self.write(f"gridfuzz-out/{name}", "{garbage")
        self.gf("status", code=2)
        self.gf("fuzz", "puyo", *BRIEF, "--machine=m")
        for name in damaged:
            self.assertRegex(self.errors, f"{name}.*set aside")
        self.assertEqual(len(list(self.here.glob("gridfuzz-out/damaged/*"))), 3)

    def test_a_later_releases_files_are_left_alone(self):
        state = self.write("gridfuzz-out/machines/m/state.json", '{"version": 2}')
        self.refuses("a later gridfuzz wrote it", "fuzz", *BRIEF, "--machine=m")
        self.assertEqual(state.read_text(), '{"version": 2}')

    def test_odd_folder_names_work_with_every_command(self):
        odd = ".a 'b' \"c\" $d,뿌요:e"
        self.here /= odd
        self.here.mkdir()
        self.env["TMPDIR"] = self.env["XDG_CACHE_HOME"] = str(self.here)
        source = self.write(f"{odd}/{odd}.c", '#include <stdio.h>\nint main() { puts("0"); }')
        finding = self.finding("fuzz", "puyo", "--time=2s", "--dir", odd, "--source", source)
        self.shell(finding["repro"], code=1)
        self.shell(self.finding("check", "puyo", "--dir", odd, "--source", source)["repro"], code=1)
        self.gf("shrink", finding["id"], "--dir", odd, code=1)
        self.gf("status", "--dir", odd, code=1)
        self.gf("report", "--dir", odd)
        self.gf("gen", "puyo", "--count=2", "--out", f"{odd}/made")
        self.gf("corpus", "add", finding["case"], "--to", f"{odd}/kept")
        # So short a campaign may find nothing new. Under a hash, this case too must earn its place.
        self.write(f"{odd}/more/{'0' * 16}.in", (ROOT / "corpus/puyo/chain-of-18.in").read_text())
        self.gf("corpus", "merge", "puyo", odd, f"{odd}/more", "--to", f"{odd}/kept")
        self.assertGreater(self.json("replay", f"{odd}/kept")["cases"], 1)
