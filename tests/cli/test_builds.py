"""What is tested is what is on disk, as it ships, and warm as it is plain."""

import os
import shutil
import sys

from common import GRIDFUZZ, PATIENCE, Marks, count_c, count_py, long_run_only

JAVA = """public class Main { public static void main(String[] words) throws Exception {
    long n = new String(System.in.readAllBytes()).chars().filter(c -> c == '#').count();
    try (java.io.PrintWriter out = new java.io.PrintWriter(System.out)) { out.println(n); BODY }
} }"""


class OnDisk(Marks):
    wants_lines = True

    def test_a_header_is_seen_wherever_the_compiler_finds_it(self):
        self.env["CPATH"] = f"{self.here}/first:{self.here}/second"
        self.write("second/off.h", "#define OFF 0\n")
        self.passes("mine.c", count_c("n += OFF;", '#define NAME <off.h>\n#include NAME'))
        self.write("first/off.h", "#define OFF 1\n")
        finding = self.fails("mine.c")
        del self.env["CPATH"]
        os.remove(self.here / "mine.c")
        self.assertIn("mine.c printed 1", self.shell(finding["repro"], code=1))

    def test_the_compiler_and_the_interpreter_behind_a_shim(self):
        self.env |= {"PATH": f"{self.here}/bin:{self.env['PATH']}", "OFF": "0"}
        self.write("bin/gcc", f'#!/bin/sh\nexec {shutil.which("gcc")} -DOFF=$OFF "$@"\n').chmod(0o755)
        self.write("bin/python3", f'#!/bin/sh\necho hello\nexec {self.here}/env$OFF/bin/python3 "$@"\n').chmod(0o755)
        self.passes("mine.c", count_c("#ifdef OFF\nn += OFF;\n#endif"))
        for off in "01":
            self.call(sys.executable, "-m", "venv", "--without-pip", f"env{off}")
        self.passes("mine.py", count_py("n += int(sys.prefix[-1])"), "--cases=5")
        self.env["OFF"] = "1"
        self.assertEqual(self.fails("mine.c")["build"], "optimized")
        self.fails("mine.py")

    def test_a_damaged_cache_is_repaired(self):
        self.env["XDG_CACHE_HOME"] = str(self.here / "cache")
        self.passes("naive.c")
        for damage in lambda path: path.write_text("#!/bin/sh\necho 0\n"), lambda path: path.unlink(), lambda path: path.chmod(0o644):
            programs = list(self.here.glob("cache/**/program"))
            self.assertEqual(len(programs), 3)  # the third counts lines
            for program in programs:
                damage(program)
            self.passes("naive.c")

    def test_another_cpu_has_its_own_builds(self):
        self.env["XDG_CACHE_HOME"] = str(self.here / "cache")
        for wrapper in [], [f"qemu-{os.uname().machine}", "-cpu", "max"]:
            self.call(*wrapper, GRIDFUZZ, *self.words("naive.c"), "--cases=1")
        self.assertEqual(len(list(self.here.glob("cache/**/program"))), 6)

    def edit_in_mid_campaign(self, words, name):
        process = self.start(GRIDFUZZ, words[0], "--time=forever", *[word for word in words[1:] if "--time" not in word])
        self.until(lambda: self.status()["cases"] > 0)
        self.write(name, "half written (")
        self.write("armed", "")
        self.until(lambda: self.status()["findings"])
        process.terminate()
        self.assertEqual(process.wait(PATIENCE), 1)
        (finding,) = self.status()["findings"]
        self.assertEqual(finding["kind"], "mismatch")
        (copy,) = (self.here / finding["case"]).parent.glob(f"snapshot/**/{name}")
        self.assertIn("armed", copy.read_text())

    def test_a_campaign_keeps_to_the_module_that_it_started_with(self):
        self.write("part.py", f"import os\noff = os.path.exists('{self.here}/armed')")
        self.edit_in_mid_campaign(self.words("mine.py", count_py("n += part.off", "import part"), "fuzz"), "part.py")

    def test_a_campaign_keeps_to_the_script_that_it_started_with(self):
        self.write("mine.sh", f"#!/bin/sh\n[ ! -e '{self.here}/armed' ] || echo 9\ntr -cd '#' | wc -c\n").chmod(0o755)
        words = [word for word in self.words("", None, "fuzz") if "--source" not in word]
        self.edit_in_mid_campaign([*words, "--", "./mine.sh"], "mine.sh")


class AsItShips(Marks):
    def test_gccs_order_of_arguments(self):
        top = "static int calls; static int next(void) { return calls++; } static int first(int a, int b) { return a; }"
        self.assertEqual(self.fails("mine.c", count_c("if (n == 7) n += first(next(), next());", top), "--cases=400")["build"], "optimized")

    def test_containers_are_checked(self):
        for index, body in enumerate(["n += v[n];", "n += *(v.begin() + n);"]):
            source = count_c(f"std::vector<int> v(2); v.reserve(99); if (n >= 3) {body}", "#include <vector>")
            self.assertNotEqual(self.fails(f"mine{index}.cpp", source)["kind"], "mismatch")

    @long_run_only
    def test_old_and_new_standards_build_and_an_error_is_the_real_one(self):
        for standard, top in {
            "14": "#include <cstddef>\nusing namespace std; typedef char byte; byte one = [](auto x) { return x; }(1);",
            "2b": '#include <string_view>\nbool has = std::string_view("a").contains("a");',
        }.items():
            self.assertIn(f"gnu++{standard}", self.passes("mine.cpp", count_c(top=top))["made_by"][1])
        self.refuses("misspelt", *self.words("mine.cpp", count_c("n += misspelt;", top)))
        self.assertNotIn("contains", self.errors.replace(top, ""))

    def test_a_program_that_takes_over_its_start(self):
        source = 'main; __libc_start_main() { char t[99], o[3] = "00\\n"; int n = 0, i = read(0, t, 99); while (i--) n += t[i] == 35; o[0] = n > 9 ? 49 : 32; o[1] += n % 10; write(1, o, 3); _exit(0); }'
        self.passes("mine.c", source, "--cases=20")


class Warm(Marks):
    def test_javas_exit_runs_no_finally(self):
        self.assertIn("printed nothing", self.fails("Main.java", JAVA.replace("BODY", "if (n == 2) System.exit(0);"))["summary"])

    def test_nodes_exit_runs_no_finally(self):
        source = 'const fs = require("fs"), n = fs.readFileSync(0, "utf8").split("#").length - 1;'
        source += 'try { console.log(n); process.exit(); } finally { fs.writeSync(1, "late"); }'
        self.assertEqual(self.passes("mine.js", source)["excused"]["warm_only"], 0)

    def test_python_has_nothing_loaded_for_it(self):
        source = count_py("n += any(name in sys.modules for name in names)", "names = [name[::-1] for name in ('kcabecart', 'qpaeh')]  # heapq")
        self.assertEqual(self.passes("mine.py", source, "--cases=20")["excused"]["warm_only"], 0)

    def test_pythons_hash_seed_changes_as_it_goes(self):
        source = count_py(f"if os.environ['GRIDFUZZ_REUSE'] != '0': print(hash('a'), file=open('{self.here}/hashes', 'a'))")
        self.passes("mine.py", source)
        self.assertGreater(len(set((self.here / "hashes").read_text().split())), 10)

    def test_a_case_that_reaches_new_code_is_run_plainly(self):
        cold = 'if (n == 7 && *getenv("GRIDFUZZ_REUSE") == 48) abort();'
        self.assertEqual(self.fails("mine.c", count_c(cold), "--cases=400")["kind"], "crash")

    def test_what_only_warm_runs_show_is_excused_and_counted(self):
        self.assertGreater(self.passes("mine.c", count_c('n += *getenv("GRIDFUZZ_REUSE") != 48;'))["excused"]["warm_only"], 0)

    def test_the_heap_and_destructors_are_as_in_a_plain_run(self):
        heap = 'volatile char *p = calloc(1, 1 << (n + 8)); n += p[n]; p[n] = 1;'
        last = 'int total; __attribute__((destructor)) static void last(void) { printf("%d\\n", total); }'
        for name, source in ("heap.c", count_c(heap)), ("last.c", count_c("total = n; return 0;", last)):
            self.assertEqual(self.passes(name, source)["excused"]["warm_only"], 0)
