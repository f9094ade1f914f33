"""Several machines in one campaign: through a shared folder, or merged afterwards."""

from common import FAULTY, PATIENCE, Case


class Machines(Case):
    def setUp(self):
        super().setUp()
        self.env["GRIDFUZZ_FAULT"] = "no_square"

    def assert_whole(self, machines, folder="gridfuzz-out"):
        status = self.json("status", "--dir", folder, code=1)
        self.assertEqual(len(status["findings"]), 1)
        self.assertEqual(len(status["machines"]), machines)
        for rows in "machines", "workers":
            self.assertEqual(status["cases"], sum(row["cases"] for row in status[rows]))
        return status

    def test_two_at_once_share_cases_and_one_finding_and_survive_a_kill(self):
        first, second = (self.start(FAULTY, "fuzz", "faulty_puyo", "--time=forever", "--jobs=1") for _ in range(2))
        self.until(lambda: sum(row["imported"] > 0 for row in self.status()["machines"]) == 2)
        before = self.until(lambda: (status := self.status())["findings"] and status)
        stored = set(self.here.glob("gridfuzz-out/corpus/*/*.in"))
        first.kill()
        second.terminate()
        self.assertEqual(second.wait(PATIENCE), 1)
        self.assertGreaterEqual(self.assert_whole(2)["cases"], before["cases"])
        self.assertLessEqual(stored, set(self.here.glob("gridfuzz-out/corpus/*/*.in")))
        self.assert_nothing_left()

    def test_merging_adds_up_and_twice_is_as_once(self):
        run = ["faulty_puyo", "--time=2s", "--engine=libfuzzer", "--seed=1"]
        cases = sum(self.json("fuzz", *run, "--dir", folder, program=FAULTY, code=1)["cases"] for folder in "ab")
        for _ in range(2):
            self.gf("merge", "a", "b", "--dir=all", code=1)
            self.assertEqual(self.assert_whole(2, "all")["cases"], cases)
