"""Users' own code: --source, --link and -- COMMAND."""

from common import EXAMPLES, GRIDFUZZ, MINE, SUBJECTS, Case, board, long_run_only

SMALL = ["bomberman", "--seed=1", "--limit=R=12", "--limit=C=12"]
HEADERS = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n"


class Languages(Case):
    def test_right_solutions_pass_and_a_typo_in_each_is_caught(self):
        for name, cases, right, typo in [
            ("globals.c", 400, "second - 3", "second - 1"),
            ("hackerrank.py", 200, "(0, -1), ", ""),
            ("Statics.java", 40, "bomb(r, c - 1) || ", ""),
            ("stdin.js", 60, "grid[r][c - 1], ", ""),
        ]:
            with self.subTest(name):
                result = self.json("check", *SMALL, f"--cases={cases}", "--source", SUBJECTS / name)
                self.assertEqual(result["cases"], cases)
                self.write(name, (SUBJECTS / name).read_text().replace(right, typo))
                finding = self.finding("check", *SMALL, "--source", name)
                self.assertEqual(finding["kind"], "mismatch")
                self.assertLessEqual(len("".join(self.case_of(finding).split()[3:])), 2)

    def test_a_finding_follows_the_edited_file(self):
        self.write("mine.cpp", MINE.read_text())
        finding = self.finding("check", "bomberman", "--seed=1", "--source=mine.cpp")
        self.assertEqual(self.case_of(finding), "1 2 5\nO.\n")
        self.shell(finding["repro"], code=1)
        self.write("mine.cpp", '#include <cstdio>\nint main() { puts("OO"); }')
        self.shell(finding["repro"])

    def test_one_process_takes_many_cases_and_each_starts_afresh(self):
        """Each prints 0 only if it is fresh, and notes which process ran it."""
        for index in range(6):
            self.write(f"cases/{index}.in", board("RG" * (index % 3)))
        for name, source in {
            "state.cpp": """#include <bits/stdc++.h>
                #include <unistd.h>
                int large[1 << 24], data = 7; std::vector<int> list(3);
                struct Last { ~Last() { std::ofstream("NOTES", std::ios::app) << getpid() << "\\n"; } } last;
                int main() {
                    std::ios::sync_with_stdio(false);
                    static int calls; std::string word; int words = 0;
                    while (std::cin >> word) words++;
                    srand(rand() == 1804289383 ? 9 : (abort(), 0));
                    std::cout << calls++ + large[0]++ + large[1 << 23]++ + data++ - 7 + list[0]++ + words - 12 << std::showpos;
                    exit(0);
                }""",
            "state.js": """require("fs").appendFileSync("NOTES", process.pid + "\\n");
                lines = (globalThis.lines ?? 0) + (Array.prototype.seen ?? 0); Array.prototype.seen = 1;
                require("readline").createInterface({input: process.stdin, output: process.stdout})
                    .on("line", () => lines++).on("close", () => { console.log(lines - 12); process.exit(); });""",
        }.items():
            with self.subTest(name):
                notes = self.here / f"{name}.pids"
                self.gf("replay", "cases", "--source", self.write(name, source.replace("NOTES", str(notes))))
                pids = notes.read_text().split()
                self.assertGreaterEqual(max(map(pids.count, pids)), 5)  # all but the first, which is plain

    def test_a_slow_script_gets_new_interpreters_but_not_for_one_slow_run(self):
        for index in range(8):
            self.write(f"cases/{index}.in", board("RG" * (index % 3)))
        for name, is_slow, is_shared in ("once", "before == 1", True), ("always", "true", False):
            with self.subTest(name):
                notes = self.write(f"{name}.pids", "")
                source = f"""const fs = require("fs"), before = fs.readFileSync("{notes}", "utf8").split("\\n").length - 1;
                    fs.appendFileSync("{notes}", process.pid + "\\n");
                    const spent = () => process.cpuUsage().user + process.cpuUsage().system;
                    for (const end = spent() + 400000; {is_slow} && spent() < end; );
                    console.log(0);"""
                self.gf("replay", "cases", "--source", self.write(f"{name}.js", source))
                pids = notes.read_text().split()
                self.assertEqual(max(map(pids.count, pids)) >= 7, is_shared, pids)

    def test_a_warm_run_does_not_flatter_a_program(self):
        source = self.write("late.js", 'console.log(0); process.on("exit", () => console.log("bye"));')
        self.assertIn("other text", self.finding("replay", self.write("empty.in", board()), "--source", source)["summary"])

    def test_headers_are_watched_and_travel_with_a_finding(self):
        self.write("mine/parts/near.h", f'#include "{self.write("far.h", "enum { FAR = 1 };")}"')
        self.write("mine/a.c", '#include <stdio.h>\n#include "parts/near.h"\nint main() { printf("%d", FAR); }')
        repro = self.finding("check", "puyo", "--source=mine/a.c", "--seed=1")["repro"]
        (self.here / "mine").rename(self.here / "gone")
        self.shell(repro, code=1)
        self.write("far.h", "enum { FAR = 0 };")
        self.shell(repro)

    @long_run_only
    def test_odd_sources(self):
        self.write("empty.in", board())
        for name, source in {
            "plus.c": "#include <iostream>\nint main() { std::cout << 0; }",
            "void.c": '#include <stdio.h>\nvoid main() { puts("0"); }',
            "korean.py": "# 뿌요\nprint(0)".encode("cp949"),
            "Korean.java": "// 뿌요\nclass A { public static void main(String[] a) { System.out.print(0); } }".encode("cp949"),
            "logs.c": '#include <stdio.h>\nint main() { fputs("a", fopen("log.txt", "w")); puts("0"); }',
            "writes.cpp": '#include <fstream>\nint main() { std::ofstream("b.txt") << 0; }',
            "parent.py": "print(open('../input.txt').read().count('R'))",
        }.items():
            with self.subTest(name):
                self.gf("replay", "puyo", "empty.in", "--source", self.write(name, source))

    def test_a_broken_set_up_is_no_finding(self):
        for name, source, message in [
            ("bad.c", "int main() { return x; }", "undeclared identifier 'x'"),
            ("mainless.c", "int f() { return 0; }", "undefined reference to `main'"),
            ("bad.py", "def", "SyntaxError"),
            ("bad.js", "let let;", "SyntaxError"),
            ("mine.go", "", "run anything else as -- COMMAND"),
        ]:
            self.refuses(message, "check", "puyo", "--source", self.write(name, source))
        self.refuses("command not found", "check", "puyo", "--", "no-such-command")
        self.refuses("runs in a scratch folder", "check", "puyo", "--", "sh", "-c", "./elsewhere")
        self.refuses("No module named", "check", "puyo", "--source", self.write("needs.py", "import nothing_such"))
        self.env["PATH"] = "/nowhere"
        self.refuses("install one of: clang gcc", "check", "puyo", "--source=bad.c")
        self.assertFalse((self.here / "gridfuzz-out").exists())


class Misbehaviour(Case):
    def test_each_gets_its_verdict_and_leaves_nothing(self):
        self.write("empty.in", board())
        for body, kind, summary in [
            ("for (;;) sleep(1);", "hang", "no answer within"),
            ('for (;;) puts("0");', "crash", "output limit"),
            ("for (;;) { char *volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); }", "crash", "memory limit"),
            ("abort();", "crash", "ABRT in main"),
            ("return 3;", "crash", "exit code 3"),
            ("static char a[4]; a[getchar()] = 1;", "sanitizer", "out of bounds"),
            ('puts("debug 0");', "mismatch", "other text is printed around it"),
        ]:
            with self.subTest(body):
                source = self.write("bad.c", f"{HEADERS}int main() {{ {body} }}")
                finding = self.finding("replay", "puyo", "empty.in", "--memory=200", "--source", source)
                self.assertEqual(finding["kind"], kind)
                self.assertIn(summary, finding["summary"])
        self.assert_nothing_left()

    def test_a_child_left_behind_ends_with_its_program(self):
        self.write("empty.in", board())
        source = self.write("parent.c", f'{HEADERS}int main() {{ if (!fork()) setsid(), pause(); puts("0"); }}')
        self.gf("replay", "puyo", "empty.in", "--source", source)
        self.gf("replay", "puyo", "empty.in", "--", "sh", "-c", "setsid sleep 1000 & echo 0")
        self.assert_nothing_left()

    def test_a_program_that_never_reads_a_large_input(self):
        self.write("large.in", "200 200 1\n" + ("." * 200 + "\n") * 200)
        self.assertEqual(self.finding("replay", "large.in", "--", "true")["summary"], "mismatch in true: it printed nothing")

    def test_a_program_that_trips_on_the_final_newline_is_told_so(self):
        source = self.write("lines.py", "import sys\nprint(len(sys.stdin.read().split('\\n')) - 12)")
        self.write("empty.in", board())
        self.assertIn("right when the input has no final newline", self.gf("repro", "empty.in", "--source", source, code=1))
        self.assertNotIn("newline", self.gf("repro", "empty.in", "--", "echo", "1", code=1))

    def test_a_failure_that_does_not_repeat_is_flaky(self):
        once = f"[ -e '{self.here}/seen' ] || {{ touch '{self.here}/seen'; exit 1; }}; exec '{GRIDFUZZ}' run puyo"
        self.assertEqual(self.finding("check", "puyo", "--jobs=1", "--", "sh", "-c", once)["kind"], "flaky")


class Functions(Case):
    def test_the_examples_pass(self):
        for sim in "bomberman", "puyo":
            self.gf("check", sim, "--cases=400", "--seed=1", "--link", EXAMPLES / sim / "fast.c")

    def test_several_files_and_fresh_globals(self):
        self.write("calls.cpp", "static int calls; int count() { return calls++; }")
        self.write("main.cpp", "int count(); int gridfuzz_puyo(char board[12][6]) { return count(); }")
        for index in range(3):
            self.write(f"cases/{index}.in", board("R" * index))
        self.assertEqual(self.json("replay", "cases", "--link=main.cpp", "--link=calls.cpp")["cases"], 3)

    @long_run_only
    def test_each_engine_finds_one_fault_once(self):
        self.write("wrong.c", "int gridfuzz_puyo(char board[12][6]) { return 0; }")
        for engine in "libfuzzer", "afl":
            for subject in ["bomberman", "--source", MINE], ["puyo", "--link=wrong.c"]:
                with self.subTest(engine, sim=subject[0]):
                    campaign = ["--time=3s", "--jobs=1", "--seed=1", f"--dir={engine}", f"--engine={engine}"]
                    finding = self.finding("fuzz", *campaign, *subject)
                    self.assertEqual(finding["engine"], engine)
                    self.shell(finding["repro"], code=1)
        self.assert_nothing_left()
