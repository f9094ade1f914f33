"""The right party is blamed, for the right cause, and ordinary input is read."""

import json
import os
import resource

from common import GRIDFUZZ, MARKS, Marks, count_c, count_py, long_run_only


class Parties(Marks):
    def test_a_program_as_the_reference_of_the_core(self):
        self.write("right.py", f"import os\nos.execv('{GRIDFUZZ}', ['gridfuzz', 'run', 'puyo'])")
        self.gf("check", "puyo", "--reference=right.py", "--cases=20")

    def test_against_the_users_own_reference_neither_is_called_wrong(self):
        shown = self.gf(*self.words("mine.c", count_c("n += n == 1;")), code=1)
        self.assertIn("mismatch between mine.c and naive.c: mine.c printed 2, and naive.c printed 1", shown)
        self.assertNotRegex(shown, "wrong|the answer is")

    def test_a_reference_that_contradicts_a_pinned_answer_comes_first(self):
        self.write("cases/a.in", "1 1\n#\n")
        self.write("cases/a.out", "1\n")
        self.write("off.c", count_c("n++;"))
        summary = self.finding("replay", "marks.json", "cases", "--reference=off.c", "--source=naive.c")["summary"]
        self.assertIn("mismatch between a.out and off.c", summary)

    def test_a_judges_ans_outranks_an_out(self):
        for name, text in ("in", "1 1\n#\n"), ("ans", "1\n"), ("out", "7\n"):
            self.write(f"cases/a.{name}", text)
        self.gf("replay", "marks.json", "cases", "--reference=naive.c")
        self.write("cases/a.ans", "2\n")
        self.assertIn("a.ans", self.finding("replay", "marks.json", "cases", "--reference=naive.c")["summary"])

    def test_a_reference_that_depends_on_its_compiler(self):
        self.write("naive.c", count_c("#ifdef __clang__\nn += n == 2;\n#endif"))
        self.assertEqual(self.fails("mine.c", count_c())["role"], "reference")

    def test_rounding_is_named(self):
        self.write("naive.c", count_c('printf("%.3f\\n", n / 3.0); return 0;'))
        self.assertIn("rounding", self.fails("mine.py", count_py("n /= 3"))["summary"])

    def test_templates_and_lambdas_have_their_own_names(self):
        top = """template <class T> __attribute__((noinline)) T *left(T *p) { p[-1] = 1; return p; }
            namespace { struct Grid { __attribute__((noinline)) void operator()(volatile char *p) const { p[9] = 1; } }; }"""
        for call, name in ("left(new char[2]);", "left"), ("Grid{}(new char[2]);", "Grid::operator()"):
            self.assertIn(f" in {name} (mine.cpp:", self.fails("mine.cpp", count_c(call, top), f"--dir={name}")["summary"])


class Surroundings(Marks):
    def test_inherited_variables_change_no_verdict(self):
        self.env |= {"FORCE_COLOR": "1", "NODE_OPTIONS": "--no-such", "PYTHONOPTIMIZE": "1", "PYTHONIOENCODING": "utf-16"}
        self.env |= {"LSAN_OPTIONS": "verbosity=0", "AFL_MAP_SIZE": "1", "UBSAN_OPTIONS": "halt_on_error=0", "MINE": "1"}
        self.passes("mine.js", 'console.log(require("fs").readFileSync(0, "utf8").split("#").length - process.env.MINE);', "--cases=9")
        self.assertEqual(self.fails("mine.py", count_py("assert n != 1"))["kind"], "crash")
        self.gf("fuzz", "puyo", "--engine=afl", "--jobs=1", "--time=1s")

    def test_few_open_files_are_enough_or_are_named(self):
        def allow(soft, hard):
            return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))}

        self.gf(*self.words("mine.py", count_py()), **allow(20, 80))
        self.refuses("ulimit -n", *self.words("mine.py"), **allow(20, 20))

    def test_a_description_may_have_a_built_in_name(self):
        self.write("puyo.json", json.dumps(MARKS))
        self.write("solve.c", 'void gridfuzz_solve(FILE *f, const char *s) { int n = 0; while (*s) n += *s++ == 35; fprintf(f, "%d", n); }')
        self.write("corpus/puyo/a.in", "1 1\n#\n")
        self.assertEqual(self.json("replay", "puyo.json", "corpus", "--reference=naive.c", "--link=solve.c")["cases"], 1)

    def test_a_link_to_a_board_of_another_size_is_refused(self):
        self.refuses("has w=5, but these rules need w=6", "run", "puyo", stdin="puyonexus.com/chainsim/?chain=4444&w=5")
        self.assertEqual(self.gf("run", "puyo", stdin="puyonexus.com/chainsim/?w=6&h=12&hr=1&chain=4444"), "1\n")


class Files(Marks):
    @long_run_only
    def test_the_case_and_the_answer_go_by_any_name(self):
        self.write("src/input.txt", "1 1\n#\n")
        here = "os.path.dirname(os.path.abspath(__file__))"
        for name, source in {
            "made.c": count_c(top='#define TASK "t"', before='freopen(TASK ".i", "r", stdin); freopen(TASK ".o", "w", stdout);'),
            "beside.py": count_py(before=f"sys.stdin = open({here} + '/input.txt')"),
            "maybe.c": count_c(before='if (fopen("input.txt", "r")) freopen("input.txt", "r", stdin);'),
            "logs.py": count_py("open('result.txt', 'w').write('-1')"),
        }.items():
            with self.subTest(name):
                self.passes(f"src/{name}", source, "--cases=20")
                wrong = source.replace("'#'", "'.'")
                self.assertEqual(self.fails(f"src/wrong-{name}", wrong)["kind"], "mismatch")

    def test_two_programs_that_both_use_files_do_not_agree_on_nothing(self):
        files = 'freopen("a.in", "r", stdin); freopen("a.out", "w", stdout);'
        self.write("naive.c", count_c(before=files))
        self.fails("mine.c", count_c("n += n == 2;", before=files))

    def test_a_data_file_beside_the_source_is_used_and_a_missing_one_is_named(self):
        source = count_py("n *= factor", "factor = int(open('tables/factor').read())")
        late = count_py("n *= int(open('tables/factor').read())")
        self.refuses("opens src/tables/factor, which is not there", *self.words("src/mine.py", late))
        self.write("src/tables/factor", "1")
        self.assertIn("reads the file tables/factor", self.passes("src/mine.py", source)["notes"][0])

    def test_a_sample_that_is_read_by_its_full_path_is_named(self):
        sample = self.write("input.txt", "1 1\n#\n")
        self.refuses(f"reads {sample}, and not its standard input", *self.words("mine.py", count_py(before=f"sys.stdin = open('{sample}')")))

    def test_a_static_program_that_reads_input_txt(self):
        self.write("mine.c", count_c(before='if (!freopen("input.txt", "r", stdin)) return 1;'))
        self.call("gcc", "-static", "mine.c", "-o", "mine")
        self.gf("check", "marks.json", "--reference=naive.c", "--cases=20", "--", "./mine")

    @long_run_only
    def test_modules_beside_the_source(self):
        self.write("lib/count.js", 'let calls = 0; module.exports = (text) => text.split("#").length - ++calls;')
        self.passes("src/mine.js", 'console.log(require("../lib/count")(require("fs").readFileSync(0, "utf8")));', "--cases=9")
        self.write("src/parts/zero.py", "value = 0")
        self.passes("src/mine.py", count_py("n += __import__('parts.' + 'zero').zero.value"), "--cases=9")
        self.write("src/a/Count.java", "package a; class Count { static long of(byte[] b) { return new String(b).chars().filter(c -> c == 35).count(); } }")
        main = "package a; public class Main { public static void main(String[] w) throws Exception { System.out.println(Count.of(System.in.readAllBytes()) + 0); } }"
        finding = self.fails("src/a/Main.java", main.replace("+ 0", "+ 1"), "--cases=1")
        os.rename(self.here / "src", self.here / "gone")
        self.assertIn("Main.java printed 1", self.shell(finding["repro"], code=1))

    def test_a_module_that_is_not_installed_gets_true_advice(self):
        self.refuses("neither beside it nor installed for", *self.words("mine.py", "import pypyjit"))
