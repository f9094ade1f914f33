"""An installed copy, after its prefix has been moved; and the core as another project's library."""

import json
import re
import shutil

from common import BUILD, CACHE, EXAMPLES, MINE, ROOT, Case, long_run_only

PROGRAM = """#include <gridfuzz/bomberman.h>
#include <stdio.h>
int main(void) {
    char out[4] = "";
    uint64_t scratch[16];
    return !gf_bomberman_text(gf_core_best(), out, scratch, "O.\\n", 1, 2, 5) || printf("%s", out) < 0;
}
"""
PROJECT = """cmake_minimum_required(VERSION 3.21)
project(user C CXX)
{}
add_executable(from_c user.c)
add_executable(from_cxx user.cpp)
target_link_libraries(from_c gridfuzz::core)
target_link_libraries(from_cxx gridfuzz::core_shared)
"""

SHOWS = """#include <gridfuzz/model.h>
void gridfuzz_start(const gf_input *input) {}
void gridfuzz_show(gf_view *view) { gf_show_value(view, "n", SHOWN); }
"""


class Install(Case):
    def install(self):
        self.call("cmake", "--install", BUILD, "--prefix=first")
        return (self.here / "first").rename(self.here / "moved")

    def write_user(self, how=""):
        self.write("user/CMakeLists.txt", PROJECT.format(how))
        return [self.write(f"user/user.{ending}", PROGRAM) for ending in ("c", "cpp")]

    def build_user(self, how, *options):
        self.write_user(how)
        self.call("cmake", "-Suser", "-Bbuilt", "-GNinja", "-DCMAKE_C_COMPILER=gcc", *options)
        self.call("ninja", "-Cbuilt")
        self.assertEqual(self.call("built/from_c") + self.call("built/from_cxx"), "OO\nOO\n")
        self.assertNotRegex((self.here / "built/CMakeCache.txt").read_text(), "JANSSON|AFL|CLANG")

    def test_the_program(self):
        program = self.install() / "bin/gridfuzz"
        self.assertGreater(self.json("replay", program=program)["cases"], 100)
        self.gf("fuzz", "puyo", "--time=2s", program=program)
        self.finding("check", "bomberman", "--source", MINE, program=program)
        self.gf("corpus", "add", ROOT / "corpus/puyo/snake.in", program=program)
        self.assertTrue((self.here / "corpus/puyo/snake.out").exists())

    @long_run_only
    def test_a_simulation_in_c(self):
        shutil.copytree(EXAMPLES / "life-in-c", self.here / "life")
        with open(self.here / "life/bits.c", "a") as engine:  # which no library could hold
            engine.write('__asm__(".text\\n.globl \\"odd@@8\\"\\n\\"odd@@8\\": ret");')
        self.call("cmake", "-Slife", "-Bbuilt", "-GNinja", "-DCMAKE_C_COMPILER=clang", f"-DCMAKE_PREFIX_PATH={self.install()}")
        self.call("ninja", "-Cbuilt")
        self.gf("fuzz", "--time=2s", program="built/life")
        self.write("block.in", self.gf("gen", "life", "--count=1", program="built/life"))
        self.gf("corpus", "add", "block.in", program="built/life")
        self.assertEqual(self.json("replay", program="built/life")["cases"], 1)

    def test_a_model(self):
        program = self.install() / "bin/gridfuzz"
        self.gf("init", ".", program=program)
        workers = self.json("fuzz", "life.json", "--time=2s", program=program)["workers"]
        self.assertEqual({worker["engine"] for worker in workers if worker["cases"]}, {"libfuzzer", "afl"})
        self.env["MISBEHAVIOUR"] = "wrong answer"
        for model in ["model.py"] + ["model.rs"] * bool(shutil.which("rustc")):
            self.finding("check", ROOT / "tests/misbehaving/marks.json", f"--link={ROOT}/tests/misbehaving/{model}", f"--dir={model}", program=program)

    def test_find_package(self):
        self.build_user("find_package(gridfuzz 0.1 REQUIRED)", f"-DCMAKE_PREFIX_PATH={self.install()}")

    @long_run_only
    def test_fetch_content(self):
        declare = f'FetchContent_Declare(gridfuzz SOURCE_DIR "{ROOT}")'
        self.build_user(f"include(FetchContent)\n{declare}\nFetchContent_MakeAvailable(gridfuzz)")

    def test_pkg_config_and_the_exported_names(self):
        (library,) = self.install().glob("**/libgridfuzz.so")
        self.env |= {"PKG_CONFIG_PATH": f"{library.parent}/pkgconfig", "LD_LIBRARY_PATH": str(library.parent)}
        flags = self.call("pkg-config", "--cflags", "--libs", "gridfuzz").split()
        for compiler, source in zip(["gcc", "g++"], self.write_user()):
            self.call(compiler, source, *flags)
            self.assertEqual(self.call("./a.out"), "OO\n")
        headers = "".join(path.read_text() for path in ROOT.glob("core/include/gridfuzz/*.h"))
        exported = self.call("nm", "-D", "--defined-only", "--format=just-symbols", library).split()
        self.assertCountEqual(exported, re.findall(r"(?m)^GF_API .*?(gf_\w+)\(", headers))

    def test_completion_and_the_man_page_know_every_option(self):
        prefix = self.install()
        self.env["PATH"] = f"{prefix}/bin:{self.env['PATH']}"

        def complete(*words):
            script = 'source "$0"; COMP_WORDS=(gridfuzz "$@") COMP_CWORD=$#'
            script += '; _gridfuzz gridfuzz "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"'
            return self.call("bash", "-c", script, prefix / "share/bash-completion/completions/gridfuzz", *words).split()

        self.assertEqual(complete("rep"), ["report", "repro", "replay"])
        self.assertEqual(complete("check", "p"), ["puyo"])
        self.assertEqual(complete("replay", "--ju"), ["--junit"])
        manual = (prefix / "share/man/man1/gridfuzz.1").read_text().replace("\\-", "-")
        for command in complete("")[:-2]:
            self.assertIn(f"\n\\fB{command}\\fR", manual)
        options = {word for command in complete("")[:-2] for word in complete(command, "--")}
        self.assertEqual(set(re.findall(r"--[a-z][a-z-]*", manual)), options)


class OssFuzz(Case):
    @long_run_only
    def test_the_build_script_keeps_the_contract(self):
        self.assertEqual(self.call(ROOT / "scripts/try-oss-fuzz", "address", env=self.env | {"LEVEL": "-O0"}).count("Done 2000 runs"), 3)


class ModelTargets(Case):
    def setUp(self):
        super().setUp()
        flags = "-O0 -fsanitize=address -fsanitize=fuzzer-no-link"
        self.env |= {"CC": "clang", "CXX": "clang++", "CFLAGS": flags, "CXXFLAGS": flags, "OUT": str(self.here), "WORK": CACHE,
                     "LIB_FUZZING_ENGINE": "-fsanitize=fuzzer", "ASAN_OPTIONS": "detect_leaks=0"}

    def build(self, reference, subject, code=0):
        described = {"version": 2, "input": ["N"], "limits": {"N": [0, 9]}, "reference": reference, "subjects": {"new": subject}}
        self.write("mine/m.json", json.dumps(described))
        return self.call(ROOT / "scripts/build-model-fuzzer", "mine/m.json", code=code)

    def test_two_sides_that_would_share_an_engine_are_refused(self):
        self.write("mine/glue.c", '#include "engine.h"\n' + SHOWS.replace("SHOWN", "RULE"))
        self.write("mine/engine.h", "enum { RULE = 1 };")
        self.write("mine/old/engine.h", "enum { RULE = 2 };")
        self.call("gcc", "-shared", "-xc", "/dev/null", "-o", "mine/libengine.so")
        for reference, message in [({"link": ["glue.c"], "flags": "-Iold"}, "write #include <engine.h>"),
                                   ({"link": ["glue.c"], "flags": "-L. -Wl,--no-as-needed -lengine"}, "libengine.so: such"),
                                   ({"link": ["glue.c", "libengine.so"]}, "takes only"), ({"command": ["true"]}, "a model and true is not")]:
            self.build(reference, "glue.c", code=1)
            self.assertIn(message, self.errors)

    @long_run_only
    def test_a_step_that_would_never_run_is_refused(self):
        self.write("mine/glue.c", SHOWS.replace("SHOWN", "1") + "void gridfuzz_step(const int64_t *move) {}")
        self.build("glue.c", "glue.c", code=1)
        self.assertIn("would never run", self.errors)

    @long_run_only
    def test_data_and_seeds_come_along_and_the_reference_has_no_sanitizer(self):
        self.write("mine/naive.c", "static int few[1], at = 1;\n" + SHOWS.replace("SHOWN", "few[at] & 0"))
        setup = '#include <stdio.h>\nstatic int n;\nvoid gridfuzz_setup(void) { n = !!fopen("data/table", "r"); }\n'
        self.write("mine/table.c", setup + SHOWS.replace("SHOWN", "n"))
        self.write("mine/data/table", "")
        self.write("corpus/m/one.in", "1\n")
        self.assertIn("with 1 seeds", self.build("naive.c", "table.c"))
        self.call("./m_new_fuzzer", "-runs=10", code=77)
        self.assertIn("1 in the subject, and 0", self.errors)

    @long_run_only
    def test_a_crash_is_reproduced(self):
        shutil.copytree(EXAMPLES / "reversi", self.here / "mine")
        engine = self.here / "mine/bitboard.c"
        glue = self.here / "mine/glue.c"
        self.write("mine/wrong.c", glue.read_text().replace("move[0]", "(move[0] & 3)"))
        described = json.loads((self.here / "mine/reversi.json").read_text())
        described["subjects"] = {name: {"link": [file, engine.name]} for name, file in (("right", glue.name), ("wrong", "wrong.c"))}
        self.write("mine/reversi.json", json.dumps(described))
        self.call(ROOT / "scripts/build-model-fuzzer", "mine/reversi.json")
        self.call("./reversi_right_fuzzer", "-seed=1337", "-runs=2000")
        self.call("./reversi_wrong_fuzzer", "-seed=1337", "-runs=200000", code=77)
        self.assertIn("in the subject, and", self.errors)
        (crash,) = self.here.glob("crash-*")
        self.assertIn("mismatch", self.gf("repro", "mine/reversi.json", crash, "--only=wrong", code=1))
