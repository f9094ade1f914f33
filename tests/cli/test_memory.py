"""What a plain libFuzzer target would find in memory: unset values, and lost blocks."""

from common import CACHE, ROOT, Marks, count_c, long_run_only
from test_models import Piles, model

# Whichever way the branch goes, the answer is the same.
BRANCH = "{ int *p = malloc(8); static volatile int sink; if (((volatile int *)p)[1]) sink++; free(p); }"
SOLVE = """#include <stdlib.h>
static void *volatile block;
void gridfuzz_solve(FILE *answer, const char *input) {
    int n = 0;
    for (; *input; input++) n += *input == '#';
    %s
    fprintf(answer, "%%d\\n", n);
}
"""


class OfPrograms(Marks):
    wants_msan = True

    def test_an_unset_value_that_changes_no_answer(self):
        finding = self.fails("a.c", count_c(f"if (n == 5) {BRANCH}"))
        self.assertEqual((finding["build"], self.case_of(finding).count("#")), ("msan", 5))
        self.assertIn("use-of-uninitialized-value in main (a.c:", finding["summary"])
        self.gf("repro", finding["id"], code=1)
        self.assertEqual(self.passes("a.c", count_c("getchar_unlocked();", before="int r; scanf(\"%d\", &r); getchar_unlocked();"))["builds"], ["asan", "msan", "optimized"])

    def test_what_msan_cannot_follow_is_named_and_makes_no_finding(self):
        tested = self.passes("a.c", count_c(top="char *gets(char *);", before="char line[99]; gets(line); if (!*line) abort();"))
        self.assertEqual(tested["builds"], ["asan", "optimized"])
        self.assertIn("cannot follow 'gets'", tested["notes"][0])

    def test_a_function_that_loses_memory_with_a_case(self):
        words = ["check", "marks.json", "--reference=naive.c", "--link=f.c", "--seed=1", "--jobs=1", "--cases=300"]
        self.write("f.c", SOLVE % "if (!block) block = malloc(9);")
        self.gf(*words)
        self.write("f.c", SOLVE % "if (n == 7) block = malloc(9);")
        finding = self.finding(*words)
        self.assertEqual((finding["kind"], self.case_of(finding).count("#")), ("leak", 7))
        self.assertIn("gridfuzz_solve (f.c:6", finding["summary"])


class OfModels(Piles):
    wants_msan = True
    UNSET_CELL = "if (piles[0] == 4) { int32_t *p = malloc(4); *gf_show_cells(view, \"x\", 1, 1) = *(volatile int32_t *)p == 12345; free(p); } else"

    def setUp(self):
        super().setUp()
        self.write("naive.c", model(show='gf_show_cells(view, "x", 1, 1);'))

    def test_an_unset_value_in_a_branch_or_a_view(self):
        right = 'gf_show_cells(view, "x", 1, 1);'
        self.assertEqual(self.json(*self.words(model(show=right)))["tested"][0]["builds"], ["asan", "msan", "optimized"])
        finding = self.finding(*self.words(model(f"if (piles[0] == 3 && piles[2] == 4) {BRANCH}", show=right)))
        self.assertEqual((finding["build"], self.moves_of(finding)), ("msan", list("0002222")))
        self.write("fast.c", model(show=f"{self.UNSET_CELL} {right}"))
        finding = self.searched(*self.words(None, "fuzz")[:-1], "--dir=other")
        self.assertIn("use-of-uninitialized-value in the cells that gridfuzz_show has filled", finding["summary"])


class OfTheStandaloneTarget(Piles):
    def fuzz(self, sanitizer, source, code):
        service = {"CC": "clang", "CXX": "clang++", "LIB_FUZZING_ENGINE": "-fsanitize=fuzzer", "OUT": str(self.here), "WORK": CACHE}
        service |= dict.fromkeys(("CFLAGS", "CXXFLAGS"), f"-O0 -fsanitize={sanitizer} -fsanitize=fuzzer-no-link")
        self.write("fast.c", source)
        self.call(ROOT / "scripts/build-model-fuzzer", "piles.json", env=self.env | service)
        self.call("setarch", "-R", "./piles_fast_fuzzer", "-seed=1", "-runs=2000", "-detect_leaks=0", code=code)

    @long_run_only
    def test_under_msan(self):
        """OSS-Fuzz refuses a target that calls another sanitizer, and cannot run one with an empty archive of seeds."""
        self.fuzz("memory -fsanitize-memory-track-origins", model(), 0)
        self.assertNotRegex(self.call("objdump", "-d", "piles_fast_fuzzer"), r"call\s+\w+ <__asan")
        self.assertEqual(list(self.here.glob("*.zip")), [])
        self.fuzz("memory", model(f"if (piles[0] == 3) {BRANCH}"), 1)
        self.assertIn("use-of-uninitialized-value", self.errors)

    @long_run_only
    def test_only_the_subjects_cases_may_lose_no_memory(self):
        top, loss = "void *volatile block; void gridfuzz_setup(void) { block = malloc(1); block = NULL; }", "if (piles[0] == 3) block = malloc(9);"
        self.write("naive.c", model(loss, top))
        self.fuzz("leak", model(top=top), 0)
        self.fuzz("leak", model(loss, top), 77)
        self.assertIn("leak in the subject", self.errors)
