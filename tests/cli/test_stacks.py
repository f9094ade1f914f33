"""A hang, an uncaught exception and a crash in the reference each say where they happened."""

from common import Marks, count_c, count_py, long_run_only
from test_models import Piles, model

SPIN = "__attribute__((noinline)) static void spin(void) { for (volatile int i = 0;; i = 0) continue; }"
THROWS = '#include <stdexcept>\n__attribute__((noinline)) static void refuse() { throw std::runtime_error("no room"); }'
JAVA = """public class Main {
    static void spin() { while (true) {} }
    public static void main(String[] words) { spin(); }
}"""


def log_of(case, finding):
    return (case.here / finding["case"]).with_name("log.txt").read_text()


class OfPrograms(Marks):
    @long_run_only
    def test_a_hang(self):
        self.write("a.in", "1 1\n#\n")
        for name, text, frame in [("a.c", count_c("spin();", SPIN), r"#0 .* in spin .*a\.c:3"), ("Main.java", JAVA, r"at Main\.spin\(Main\.java:2"),
                                  ("a.py", count_py("spin()", "def spin():\n    while True: pass"), r'a\.py", line 3 in spin')]:
            self.write(name, text)
            shown = self.gf("repro", "marks.json", "a.in", "--reference=naive.c", f"--source={name}", "--timeout=0.5s", code=1)
            self.assertRegex(shown, rf"It was stopped here:\n(.*\n)?.*{frame}")


class OfModels(Piles):
    def test_a_hang(self):
        finding = self.finding(*self.words(model("if (piles[1]) spin();", SPIN)), "--timeout=0.2s")
        self.assertIn("it was stopped in spin (fast.c:4", finding["summary"])
        self.assertIn("in gridfuzz_step", log_of(self, finding))

    def test_an_uncaught_exception(self):
        self.describe(subjects={"fast": "fast.cpp"})
        self.write("fast.cpp", model("if (piles[1]) refuse();", THROWS))
        self.assertRegex(self.gf(*self.words(), code=1), r"no room(.|\n)*ABRT on unknown.*\n +#\d+ .* in refuse.*\n.* in gridfuzz_step")

    def test_a_crash_in_the_reference(self):
        self.write("naive.c", model("if (piles[1]) *(volatile int *)8 = 1;"))
        finding = self.finding(*self.words(model()))
        self.assertEqual(finding["role"], "reference")
        self.assertRegex(log_of(self, finding), r"#0 .* in gridfuzz_step .*naive\.c:8")
