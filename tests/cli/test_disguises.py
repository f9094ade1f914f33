"""Wrong code that could look right: through a file beside it, a new name, a wrapper or luck."""

import json
import os
import shutil

from common import GRIDFUZZ, MARKS, Marks, count_c, count_py

READ_JS = 'const text = require("fs").readFileSync(0, "utf8"), n = text.split("#").length - 1;'


class Files(Marks):
    def test_a_file_that_is_only_used_if_it_is_there(self):
        self.write("bias.txt", "5")
        self.write("tables/bias", "5")
        self.write("fast.js", "module.exports = 5;")
        self.write("parts/fast.py", "bias = 5")
        for name, source in {
            "exists.py": count_py("n += os.path.exists('bias.txt')"),
            "listed.py": count_py("n += len(__import__('glob').glob('tables/*'))"),
            "package.py": count_py("n += bias", "try: from parts.fast import bias\nexcept ImportError: bias = 0"),
            "module.js": READ_JS + 'let bias = 0; try { bias = require("./fast"); } catch {} console.log(n + bias);',
        }.items():
            with self.subTest(name):
                self.assertEqual(self.fails(name, source, f"--dir={name}.out")["kind"], "mismatch")

    def test_a_linked_source_has_the_modules_of_its_target(self):
        self.write("helper.py", "bias = 0")
        self.write("real/helper.py", "bias = 1")
        os.symlink(self.write("real/mine.py", count_py("n += helper.bias", "import helper")), self.here / "mine.py")
        self.fails("mine.py")

    def test_a_file_that_the_assembler_embeds(self):
        top = f'__asm__(".data\\nbias: .incbin \\"{self.write("bias", bytes(1))}\\"\\n.text"); extern char bias[];'
        self.passes("mine.c", count_c("n += bias[0];", top))
        self.write("bias", b"\1")
        self.fails("mine.c")

    def test_an_absent_optional_file_does_not_excuse_a_wrong_answer(self):
        shown = self.gf(*self.words("mine.c", count_c('fopen("debug.cfg", "r"); n += n > 2;')), code=1)
        self.assertIn("opens debug.cfg, which is not there", shown)


class Wrappers(Marks):
    def command(self, line, code):
        return self.gf("check", "marks.json", "--reference=naive.c", "--cases=30", "--seed=1", "--", "sh", "-c", line, code=code)

    def test_a_pipe_does_not_hide_a_sanitizers_report(self):
        self.write("mine.c", count_c("printf(\"%d\\n\", n); fflush(stdout); volatile char *p = malloc(1); p[n] = 1; return 0;"))
        self.call("clang", "-fsanitize=address", "mine.c", "-o", "mine")
        self.assertIn("heap-buffer-overflow", self.command("./mine | cat", 1))

    def test_a_program_that_a_wrapper_starts_is_found(self):
        self.call("gcc", "naive.c", "-o", "mine")
        self.command("./mine | cat", 0)


class Hooks(Marks):
    def test_what_runs_at_exit_counts_on_every_case(self):
        """The hook comes on one case only, which shows nothing new and so is not audited."""
        self.write("marks.json", json.dumps(MARKS | {"header": "R C K", "limits": {"R": [1, 1], "C": [1, 1], "K": [600, 700]}}))
        java = """public class Main { public static void main(String[] w) throws Exception {
            System.out.println(new String(System.in.readAllBytes()).contains("#") ? 1 : 0);
            try (var log = new java.io.FileOutputStream("LOG", true)) { log.write(0); }
            if (new java.io.File("LOG").length() == 25)
                Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("debug"))); } }"""
        script = READ_JS + """console.log(n); const fs = require("fs"); fs.appendFileSync("LOG", "x");
            if ([25, 26].includes(fs.statSync("LOG").size)) process.on("exit", () => console.log("debug"));"""
        for name, source in {"Main.java": java, "mine.js": script}.items():
            with self.subTest(name):
                self.fails(name, source.replace("LOG", str(self.here / f"{name}.log")), f"--dir={name}.out")


class Findings(Marks):
    def test_one_that_passes_in_unchanged_code_is_not_fixed(self):
        switch = self.write("switch", "")
        finding = self.fails("mine.c", count_c(f'n += !access("{switch}", F_OK);', "#include <unistd.h>"))
        switch.unlink()
        self.assertEqual(self.fails("mine.c")["id"], finding["id"])
        self.assertIn("stays open until the code changes", self.errors)

    def test_its_case_is_tried_on_the_code_under_any_name(self):
        finding = self.fails("mine.c", count_c("n += n > 8;"))
        shutil.copy(self.here / "mine.c", self.here / "copy.c")
        self.assertNotEqual(self.fails("copy.c", None, "--cases=1")["id"], finding["id"])
        self.assertIn(f"this code too fails the case of {finding['id']}", self.errors)
        self.passes("right.c", count_c(), "--cases=1")

    def test_its_case_is_tried_even_if_it_is_damaged(self):
        finding = self.fails("mine.c", count_c("n += n > 8;"))
        (self.here / finding["case"]).with_name("finding.json").write_text("{")
        self.fails("mine.c", None, "--cases=1")

    def test_merging_again_reopens_one_that_was_kept_apart(self):
        self.fails("mine.c", count_c("n += n > 1;"), "--dir=a")
        self.passes("mine.c", count_c(), "--dir=a")
        self.fails("mine.c", count_c("n += n > 2;"), "--dir=b")
        for _ in range(2):
            self.finding("merge", "b", "--dir=a")
            self.passes("mine.c", count_c(), "--dir=a")

    def test_one_exception_from_two_functions_is_two(self):
        signatures = set()
        for name in "ab":
            finding = self.fails("mine.py", count_py(f"{name}()", "def a(): [][0]\ndef b(): [][0]"), f"--dir={name}")
            signatures.add(json.loads((self.here / finding["case"]).with_name("finding.json").read_text())["signature"])
        self.assertEqual(len(signatures), 2)

    def test_promoting_does_not_overrule_a_judges_answer(self):
        self.write("a.ANS", "7\n")
        self.refuses("a.ANS: the reference gives another answer", "corpus", "add", "marks.json", self.write("a.IN", "1 1\n#\n"), "--reference=naive.c")


class Limits(Marks):
    def test_an_endless_loop_is_no_pass_when_time_runs_out_first(self):
        self.write("marks.json", json.dumps(MARKS | {"limits": {"R": [199, 200], "C": [199, 200]}}))
        source = count_c("for (volatile int many = n == 200 * 200; many;);")
        self.assertEqual(self.fails("mine.c", source, "--cases=9999", "--time=4s")["kind"], "hang")

    def test_a_small_stack_is_the_machines_fault(self):
        self.write("mine.c", count_c("n += deep(100000);", "int deep(int n) { volatile char b[200] = {0}; return n ? deep(n - 1) + b[0] : 0; }"))
        self.call("sh", "-c", 'ulimit -s 8192; exec "$@"', "sh", GRIDFUZZ, *self.words("mine.c"), code=2)
        self.assertIn("ulimit -s", self.errors)
