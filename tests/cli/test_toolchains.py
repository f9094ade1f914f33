"""No build is lost or broken in silence, whatever the compilers and flags."""

import os
import shutil

from common import GRIDFUZZ, PATIENCE, Marks, count_c, long_run_only
from test_models import Piles, model


def mock(case, tool, script):
    """Puts a script that ends in the real tool first on the PATH."""
    case.write(f"mocks/{tool}", f'#!/bin/sh\n{script}\nexec "{shutil.which(tool)}" "$@"\n').chmod(0o755)
    case.env["PATH"] = f"{case.here}/mocks:{case.env['PATH']}"


class OfPrograms(Marks):
    @long_run_only
    def test_a_lost_build_is_named_with_its_first_error_and_its_cost(self):
        for compiler, test, cost in [("gcc", "ifndef", "only that compiler shows"), ("clang", "ifdef", "no suspect lines")]:
            refusal = f"#{test} __clang__\n#error not with {compiler}\n#endif"
            for source, code in (count_c("", refusal), 0), (count_c("n++;", refusal), 1):
                shown = self.gf(*self.words(f"{compiler}{code}.c", source), f"--dir={compiler}{code}", code=code)
                self.assertRegex(shown, rf"not built by {compiler}.*{cost}.*{compiler}{code}\.c:4:.*not with {compiler}")

    def test_old_c_under_a_gcc_that_refuses_a_bare_return(self):
        mock(self, "gcc", 'case " $* " in *-Wno-return-mismatch*) ;; *old.c*" -c "*) echo "error: bare return"; exit 1 ;; esac')
        self.assertEqual(self.passes("old.c", count_c("", "f() { return; }"))["notes"], [])

    def test_static_costs_no_build(self):
        self.assertEqual(self.passes("a.c", count_c(), "--flags=-static")["builds"], ["asan", "optimized"])
        self.assertEqual(self.fails("a.c", count_c("n += ((volatile char *)malloc(1))[n] & 0;"), "--flags=-static")["kind"], "sanitizer")

    def test_ubsan_in_code_that_only_gcc_builds(self):
        source = count_c("int seen[n + 1]{}; volatile int big = n * 1000000000 + seen[n];")
        self.assertIn("signed integer overflow", self.fails("a.cpp", source)["summary"])

    def test_an_unset_variable_or_block_shows(self):
        for name, unset in ("stack.c", "volatile int a[99]; n += a[50];"), ("heap.c", "n += ((volatile char *)malloc(1 << 20))[99999];"):
            self.assertEqual(self.fails(name, count_c(unset), f"--dir={name}.out")["build"], "asan")

    def test_linking_again_takes_no_program_from_under_another_run(self):
        self.env["XDG_CACHE_HOME"] = str(self.here / "cache")
        self.passes("a.c", count_c(), "--flags=-ldl")
        held = [self.enterContext(open(path)) for path in self.here.glob("cache/**/program")]
        self.passes("a.c", None, "--flags=-ldl")
        self.assertEqual({os.fstat(file.fileno()).st_nlink for file in held}, {1})


class OfModels(Piles):
    def test_an_unreached_switch_costs_no_build(self):
        arms = " ".join(f"case {i}: missing{i}({i}); break;" for i in range(8))
        top = f"static const int zeros[] = {{0, 2, 8, 4, 6}}; void draw(int k) {{ switch (k) {{ {arms} }} }}"
        self.assertEqual(self.json(*self.words(model("piles[1] += zeros[piles[0]] & 1;", top)), "--cases=500")["tested"][0]["notes"], [])

    def test_assembly_is_linked_and_what_it_includes_is_read_anew(self):
        self.write("table.s", f'.data\n.globl bonus\nbonus:\n.include "{self.here}/value.inc"\n.section .note.GNU-stack,"",%progbits\n')
        self.describe(subjects={"fast": {"link": ["table.s", "fast.c"]}})
        for value in 0, 1:
            self.write("value.inc", f".long {value}\n")
            self.gf(*self.words(model("piles[1] += bonus;", "extern int bonus;")), "--cases=500", code=value)

    def test_a_newer_clang_gets_no_check_that_our_hosts_lack(self):
        """From 17 on, its UBSan checks calls through pointers in C too, with a handler of a new name."""
        mock(self, "clang", 'case " $* " in *-fno-sanitize=function*) ;; *undefined*fast.c" -c "*) echo "error: new handler"; exit 1 ;; esac')
        self.assertEqual(self.json(*self.words(model()), "--cases=500")["tested"][0]["notes"], [])

    def test_an_afl_that_refuses_cmplog_ends_no_campaign(self):
        mock(self, "afl-fuzz", 'case " $* " in *" -c "*) exit 1 ;; esac')
        process = self.start(GRIDFUZZ, *self.words(model(), "fuzz")[:-1], "--time=20s", "--engine=afl")
        self.until(lambda: any(each["cases"] for each in self.status()["workers"] if each["build"] == "comparisons") or process.poll() is not None)
        process.terminate()
        process.wait(PATIENCE)
        self.assertIn("would not start with its tracing", (self.here / "log").read_text())
        self.assertNotIn("cannot start", (self.here / "log").read_text())
