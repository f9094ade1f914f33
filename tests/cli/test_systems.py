"""Systems that cannot be had here, by mocks of what is different on them."""

import os
import re
import shutil
import socket
import sys

from common import BUILD, GRIDFUZZ, ROOT, SUBJECTS, Marks, count_c

NEEDS_FIXED_ADDRESSES = """#include <signal.h>
#include <sys/personality.h>
#ifdef __clang__
__attribute__((constructor)) static void start(void) { if (!(personality(-1) & ADDR_NO_RANDOMIZE)) raise(SIGSEGV); }
#endif
"""


class Mocks(Marks):
    def mock(self, name, script):
        self.write(f"mocks/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)
        self.env["PATH"] = f"{self.here}/mocks:{self.env['PATH']}"

    def path_without(self, *tools):
        (self.here / "few").mkdir()
        for folder in "/usr/bin", "/bin":
            for name in set(os.listdir(folder)) - set(tools) - set(os.listdir(self.here / "few")):
                (self.here / "few" / name).symlink_to(f"{folder}/{name}")
        self.env["PATH"] = str(self.here / "few")


class Sanitizers(Mocks):
    def test_a_silent_debuginfod_server_is_not_asked(self):
        server = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        self.env["DEBUGINFOD_URLS"] = f"http://127.0.0.1:{server.getsockname()[1]}"
        self.assertEqual(self.fails("mine.c", count_c("int few[2] = {0}; n += few[n];"))["kind"], "sanitizer")
        server.setblocking(False)
        self.assertRaises(BlockingIOError, server.accept)

    def test_a_sanitized_build_gets_fixed_addresses(self):
        self.passes("mine.c", count_c(top=NEEDS_FIXED_ADDRESSES))

    def test_where_that_is_refused_one_that_dies_now_and_then_is_a_broken_set_up(self):
        self.call("gcc", SUBJECTS / "no_personality.c", "-o", "docker")
        shutil.copy(GRIDFUZZ, self.here)
        self.call("cp", "-rs", BUILD / "libexec", BUILD / "share", ".")
        (self.here / "libexec/gridfuzz/host-asan").unlink()
        dies = f"echo >>starts; [ $(($(wc -l <starts) % 4)) != 0 ] || kill -SEGV $$; exec {BUILD}/libexec/gridfuzz/host-asan"
        self.write("libexec/gridfuzz/host-asan", f"#!/bin/sh\n{dies}\n").chmod(0o755)
        self.call("./docker", "./gridfuzz", *self.words("naive.c"), code=2)
        self.assertRegex(self.errors, "a sanitizer cannot start.*vm.mmap_rnd_bits")
        self.assertFalse((self.here / "gridfuzz-out").exists())
        self.assertRegex(self.call("./docker", "./gridfuzz", "doctor"), "No ASan and UBSan: .*seccomp=unconfined")


class Toolchains(Mocks):
    def test_an_afl_without_the_option_for_length(self):
        self.mock("afl-fuzz", f'case " $* " in *" -G"*) exit 1;; esac; exec {shutil.which("afl-fuzz")} "$@"')
        self.assertGreater(self.json("fuzz", "puyo", "--time=2s", "--engine=afl", "--jobs=1")["cases"], 10)

    def test_compilers_that_refuse_old_c(self):
        for name in "gcc", "clang":
            self.mock(name, f'exec {shutil.which(name)} -Werror=implicit-function-declaration -Werror=implicit-int "$@"')
        old = 'main() { int n = 0, c; while ((c = getchar()) != -1) n += c == 35; printf("%d\\n", n); }'
        self.assertEqual(self.passes("old.c", old)["builds"], ["asan", "optimized"])

    def test_afl_under_lib64(self):
        for name in "libAFLDriver.a", "afl-compiler-rt.o":
            self.write(f"fedora/lib64/afl/{name}", "")
        self.write("CMakeLists.txt", f"cmake_minimum_required(VERSION 3.21)\nproject(p C)\ninclude({ROOT}/cmake/dependencies.cmake)")
        self.call("cmake", ".", "-GNinja", "-DCMAKE_C_COMPILER=clang", f"-DCMAKE_PREFIX_PATH={self.here}/fedora")
        self.assertEqual((self.here / "CMakeCache.txt").read_text().count("/fedora/lib64/afl/"), 2)

    def test_no_call_that_glibc_2_28_lacks(self):
        needed = self.call("nm", "-D", "--undefined-only", GRIDFUZZ)
        self.assertIn("syscall", needed)
        self.assertNotRegex(needed, "close_range|closefrom|gettid|pidfd|sigabbrev")

    def test_news_arrives_though_failed_lookups_are_cached(self):
        self.call("gcc", "-shared", "-fPIC", SUBJECTS / "stale_lookups.c", "-o", "nfs.so")
        fuzz = [GRIDFUZZ, "fuzz", "puyo", "--engine=libfuzzer", "--jobs=1"]
        self.call(*fuzz, "--machine=other", "--time=1s")
        self.start("env", f"LD_PRELOAD={self.here}/nfs.so", *fuzz, "--machine=nfs", "--time=forever")
        self.until(lambda: any(row["name"] == "nfs" and row["seconds"] > 3 for row in self.status()["machines"]))
        self.start(*fuzz, "--machine=other", "--time=forever")
        self.until(lambda: any(row["name"] == "nfs" and row["imported"] for row in self.status()["machines"]))


class Tools(Mocks):
    def test_doctor_gives_the_line_for_each_lack(self):
        self.assertRegex(self.gf("doctor"), r"(?s)Compilers: gcc, g\+\+, clang.*ASan and UBSan.*libFuzzer.*Back ends: portable")
        self.path_without("javac", "afl-fuzz", "apt-get")
        self.mock("dnf", "")
        self.assertIn("No afl-fuzz: sudo dnf install american-fuzzy-lop", self.gf("doctor"))
        self.mock("apt-get", "")
        self.assertIn("No javac: sudo apt-get install default-jdk-headless", self.gf("doctor"))

    def test_doctor_runs_each_tool(self):
        broken = "gcc", "g++", "gcov", "llvm-symbolizer", "afl-fuzz", "python3", "node"
        for tool in *broken, "java":
            self.mock(tool, "exit 1")
        self.assertCountEqual(re.findall(r"No (\S+): sudo", self.gf("doctor")), [*broken, "javac", "numpy"])

    def test_need_leaves_out_names_that_the_system_lacks(self):
        self.path_without("chromium", "scdoc", "jq")
        self.mock("sudo", 'exec "$@"')
        self.mock("apt-cache", 'case $2 in chromium*) echo "  Candidate: (none)";; *) echo "  Candidate: 1.0";; esac')
        self.mock("apt-get", 'echo "$*" >>asked; case $* in *scdoc) ln -s /bin/true mocks/scdoc;; esac')
        self.call(ROOT / "scripts/need", "gcc", "scdoc", "--optional", "browser")
        self.assertIn("Still missing: browser.", self.errors)
        self.assertRegex((self.here / "asked").read_text(), "recommends scdoc\n$")
        self.call(ROOT / "scripts/need", "jq", code=2)
        self.assertIn("apt-get install -y jq", self.errors)

    def test_a_test_without_its_tool_is_named_or_fails(self):
        self.path_without("aarch64-linux-gnu-gcc")
        self.env |= {"GRIDFUZZ_SKIPPED": str(self.here / "skipped"), "GRIDFUZZ_BUILD": str(BUILD)}
        run = [sys.executable, "-B", "-m", "unittest", "-k", "neon", "test_other_cpus"]
        self.call(*run, cwd=ROOT / "tests/cli")
        self.assertRegex((self.here / "skipped").read_text(), "lack of aarch64-linux-gnu-gcc: .*test_neon")
        self.env["GRIDFUZZ_SKIP_NOTHING"] = "1"
        self.call(*run, cwd=ROOT / "tests/cli", code=1)

    def test_workflows_save_only_a_campaign_that_they_restored(self):
        workflows = [path.read_text() for path in (*ROOT.glob(".github/workflows/*"), *ROOT.glob("examples/github/*"))]
        saving = [text for text in workflows if "cache/save" in text]
        self.assertEqual(len(saving), 2)
        for text in saving:
            self.assertLess(text.index("cache/restore"), text.index("run:"))
            self.assertRegex(text, r"save@v\d+\n +if: always\(\) && steps.restore.outcome == 'success'")
            self.assertTrue(all("run_attempt" in key for key in re.findall(r" key: campaign.*", text)))
        self.assertNotRegex("".join(workflows), "@v4|artifact@v5")
