"""Typed grids and calls."""

import json
import platform
import re
import shutil

import test_report
from common import EXAMPLES, ROOT, Case

CODE = ROOT / "tests/misbehaving"
BUDGET = "--seed=1", "--jobs=1", "--cases=3000"


def grid(name, type_, **more):
    return {"grid": name, "rows": "H", "columns": "W", "type": type_, **more}


class Kernels(Case):
    def reproduces(self, finding, code=1):
        """Runs the commands at the top of the finding's program, and returns what they print."""
        program = self.here / finding["reproducer"]
        *building, running = re.findall(r"(?m)^//   \$ (.*)", program.read_text())
        self.shell(" && ".join(building), cwd=program.parent)
        return self.shell(f"{running} 2>&1 || exit 1", cwd=program.parent, code=code)

    def describe(self, reference, subject, source="", type_="float32", src={}, dst={}, file="k.c", **more):
        """Both calls see `source`."""
        shutil.rmtree(self.here / "gridfuzz-out", ignore_errors=True)
        self.write(file, source)
        self.write("k.json", json.dumps({
            "version": 2, "input": ["H W", grid("src", type_) | src], "limits": {"H W": [1, 6]}, "outputs": [grid("dst", type_) | dst],
            "reference": {"link": [file], "call": reference},
            "subjects": {"fast": {"link": [file], "call": subject} if isinstance(subject, str) else subject}, **more}))
        return "check", "k.json", *BUDGET


class Faults(Kernels):
    browse = test_report.Report.browse

    def found(self, fault):
        self.env["MISBEHAVIOUR"] = fault
        shutil.rmtree(self.here / "gridfuzz-out", ignore_errors=True)
        return self.finding("check", CODE / "kernel.json", *BUDGET)

    def test_each_is_named_shrunk_and_repeated_without_gridfuzz(self):
        for fault, summary, sizes in [
            ("sign", r"dst\[1\]\[2\] is 192 in fast, and 64 in reference", "2 3 3"),
            ("tail", r"dst\[0\]\[16\] is \d+ in fast, as before the call, and 0 in", "1 17 17"),
            ("padding", r"a write to dst\[0\]\[1\] fell in the padding", "1 1 2"),
            ("read of padding", r"result is \d+ in fast, and 0 in", "1 1 2"),
            ("write past the end", "a write fell just past the end of dst", "1 1 1"),
            ("read past the end", "a read fell just past the end of src", "1 1 1"),
            ("write before the start", "a write fell 1 byte before the start of dst", "1 1 1"),
            ("read before the start", "a read fell 2 bytes before the start of src", "1 1 1"),
            ("aligned", "result is 1 in fast", "1 1 1"),
            ("input", r"src\[0\]\[0\] is 0 in fast, and 1 in", "1 1 1"),
            ("sum", r"result is \d+ in fast, and 65\d\d\d in", r"\d+ \d+ \d+"),
        ]:
            with self.subTest(fault):
                finding = self.found(fault)
                self.assertRegex(finding["summary"], summary)
                self.assertRegex(self.case_of(finding), f"^{sizes}\n")
                self.reproduces(finding)
                self.env["MISBEHAVIOUR"] = "none"
                self.assertEqual(self.reproduces(finding, code=0), "")

    def test_the_terminal_names_the_program_and_the_page_draws_heat(self):
        self.env["MISBEHAVIOUR"] = "sign"
        self.assertRegex(self.gf("check", CODE / "kernel.json", *BUDGET, code=1), r"findings/.*/repro\.c repeats it with no gridfuzz")
        self.gf("report")
        self.assertEqual(self.browse()["heat_maps"], 3)

    def test_a_campaign_and_the_corpus(self):
        self.env["MISBEHAVIOUR"] = "sign"
        finding = self.searched("fuzz", CODE / "kernel.json", "--engine=afl", "--jobs=1", "--seed=1")
        self.env["MISBEHAVIOUR"] = "none"
        self.gf("corpus", "add", finding["id"])
        self.gf("replay", CODE / "kernel.json")
        self.env["MISBEHAVIOUR"] = "sign"
        self.gf("replay", CODE / "kernel.json", code=1)


MAP = """#include <math.h>
#define MAP(f) ({ for (int i = 0; i < H * W; i++) { __typeof__(*src) x = src[i]; dst[i] = f; } })
"""


class Errors(Kernels):
    def test_a_grid_may_have_only_the_error_that_it_is_given(self):
        two_ulps = "MAP(x)", "MAP(nextafterf(nextafterf(x, 9), 9))", MAP
        ones = {"cells": {"min": 1, "max": 1.5}}
        finding = self.finding(*self.describe(*two_ulps, src=ones))
        self.assertIn("the error is 2 ulps", finding["summary"])
        self.assertIn("dst[0][0] is 1.00000024, and should be 1", self.reproduces(finding))
        for key, enough, too_little in ("ulps", 2, 1), ("within", 3e-7, 2e-7), ("tolerance", 3e-7, 2e-7):
            with self.subTest(key):
                self.gf(*self.describe(*two_ulps, src=ones, dst={key: enough}))
                self.reproduces(self.finding(*self.describe(*two_ulps, src=ones, dst={key: too_little})))

    def test_nan_comes_only_on_request_and_no_error_forgives_it(self):
        clamps = "MAP(x < 0 ? 0 : x)", "MAP(x >= 0 ? x : 0)", MAP
        self.gf(*self.describe(*clamps))
        finding = self.finding(*self.describe(*clamps, src={"special": True}, dst={"within": 1e30}))
        self.assertEqual(self.case_of(finding), "1 1\nnan\n")
        self.reproduces(finding)

    def test_whole_numbers_are_exact_to_64_bits(self):
        finding = self.finding(*self.describe("MAP(x)", "MAP(x - (x == UINT64_MAX))", MAP, "uint64", tolerance=0.5))
        self.assertEqual(self.case_of(finding), f"1 1\n{2**64 - 1}\n")
        self.reproduces(finding)

    def test_layers_are_named_and_cut(self):
        deep = {"layers": 3}
        source = "#include <string.h>\n#define COPY(n) (void)memcpy(dst, src, (n) * 2)\n"
        finding = self.finding(*self.describe("COPY(3 * H * W)", "COPY(3 * H * W - 1)", source, "int16", deep, deep))
        self.assertIn("dst[2][0][0] is", finding["summary"])
        self.assertEqual(self.case_of(finding).split(), "1 1 0 0 0".split())


class Junk(Kernels):
    def test_no_one_kind_hides_a_fault(self):
        one = {"rows": 1, "columns": 1}
        source = MAP + "#define FOLD(first, f) ({ first; for (int i = 0; i < H * W; i++) *dst = *dst f src[i] ? *dst : src[i]; })"
        for type_, order in ("float32", ">"), ("float32", "<"), ("int16", ">"), ("uint32", "<"):
            with self.subTest(type_ + order):
                sides = f"FOLD(*dst = *src, {order})", f"FOLD(, {order})"
                cells = {"cells": {"min": 200, "max": 300} if order == ">" else {"min": 1, "max": 9}}
                self.reproduces(self.finding(*self.describe(*sides, source, type_, cells, one)))
        self.assertIn("is nan in fast", self.finding(*self.describe("MAP(x + 0)", "MAP(x + 0 + (dst[i] - dst[i]))", MAP))["summary"])

    def test_a_symmetry_passes_over_what_neither_call_wrote(self):
        source = "#define ROW(from) ({ for (int x = from; x < W - 1; x++) dst[x] = src[x]; })"
        self.gf(*self.describe("ROW(1)", "ROW(+1)", source, "uint8", symmetries=["mirror"]))
        self.assertIn("symmetry", self.finding(*self.describe("ROW(0)", "ROW(+0)", source, "uint8", symmetries=["mirror"]))["summary"])


class Calls(Kernels):
    def test_the_reproducer_minds_neither_fast_math_nor_names(self):
        source = "#define W 3\n#define real float\nstatic void set(float *to, unsigned bits) { __builtin_memcpy(to, &bits, 4); }"
        subject = {"link": ["k.c"], "flags": "-ffast-math", "call": "set(dst, 0x7FC00000)"}
        self.assertIn("is nan", self.reproduces(self.finding(*self.describe("set(dst, 0)", subject, source))))

    def test_templates_in_a_header(self):
        source = "template <int K, class T> T times(T *to, const T *from, long n) { for (long i = 0; i < n; i++) to[i] = from[i] / 4 * K; return *to; }"
        finding = self.finding(*self.describe("times<2>(dst, src, H * W)", "times<3>(dst, src, H * W)", source, "int32", file="k.hpp"))
        self.assertEqual(self.case_of(finding), "1 1\n4\n")
        self.assertIn("should be 2", self.reproduces(finding))

    def test_a_call_is_made_for_each_tick(self):
        source = "static void decay(float *a, int late) { *a = *a < 0.2f && late ? 0 : *a / 2; }"
        timed = {"input": ["H W T", grid("src", "float32", cells=[1])], "limits": {"H W": [1, 6], "T": [0, 9]}, "clock": "T", "outputs": []}
        finding = self.finding(*self.describe("decay(src, 0)", "decay(src, 1)", source, **timed))
        self.assertEqual(finding["step"], 4)
        self.assertIn("is 0, and should be 0.0625", self.reproduces(finding))

    def test_a_pointer_goes_by_its_place(self):
        self.gf(*self.describe("dst + W", "&dst[W]", "\n"))
        self.assertIn('result is "dst + 0" in fast, and "dst + 1"', self.finding(*self.describe("dst + W", "dst + W - 1", "\n"))["summary"])

    def test_assembly_is_guarded(self):
        self.needs("nasm")
        if platform.machine() != "x86_64":
            self.lacks("an x86-64 CPU")
        self.write("copy.h", "void copy(void *to, const void *from, long bytes);")
        subject = {"link": ["copy.h", "copy.asm"], "call": "copy(dst, src, H * W)"}
        words = self.describe("MAP(x)", subject, MAP, "uint8")
        for extra, summary in (("", None), ("mov byte [rdi], 0", "a write fell just past the end of dst"),
                               ("mov ax, [rsi]", "a read fell .* past the end of src"), ("xor r15d, r15d", "changes r15")):
            with self.subTest(extra):
                self.write("copy.asm", f"global copy\nsection .text\ncopy: mov rcx, rdx\nrep movsb\n{extra}\nret\n")
                shutil.rmtree(self.here / "gridfuzz-out", ignore_errors=True)
                if summary is None:
                    self.gf(*words)
                else:
                    finding = self.finding(*words)
                    self.assertRegex(finding["summary"], summary)
                    if "r15" not in extra:
                        self.reproduces(finding)

    def test_a_result_is_never_narrowed(self):
        finding = self.finding(*self.describe("(uint64_t)-W", "-W", "\n"))
        self.assertEqual(finding["summary"], f"result is -1 in fast, and {2**64 - 1} in reference")
        for file, call in ("k.c", "(__int128)W"), ("k.c", "(_Complex float)W"), ("k.cpp", "(long double)W"):
            self.refuses("of up to 64 bits", *self.describe(call, call, "\n", file=file))

    def test_an_error_is_the_compilers_at_the_key(self):
        source = "static void fill(double *a) { *a = 1; }\nstatic void mark(signed char *a) { *a = 1; }\n"
        for call, type_, message in [("fill(dst)", "float32", "incompatible pointer types"), ("mark(dst)", "uint8", "different sign"),
                                     ("fill(dts)", "float64", "undeclared identifier 'dts'"), ("fil(dst)", "float64", "'fil'")]:
            with self.subTest(call):
                self.gf(*self.describe("(void)(*dst = 1)", {"link": ["k.c"], "flags": "-w", "call": call}, source, type_), code=2)
                self.assertRegex(self.errors, rf"k\.json: subjects\.fast\.call:1:\d+: error: .*{message}")

    def test_a_file_given_by_option_is_told_that_it_has_no_call(self):
        self.write("copy.c", "static int one(void) { return 1; }")
        self.refuses('has a "call", so copy.c needs one too', *self.describe("MAP(x)", "MAP(x)", MAP), "--link=copy.c")

    def test_calls_that_compare_nothing_are_no_pass(self):
        self.refuses("see that the call writes its outputs", *self.describe("(void)src", "(void)dst", "\n"))
        never = {"input": ["H W T", grid("src", "float32")], "limits": {"H W": [1, 6], "T": [0, 0]}, "clock": "T"}
        self.refuses("shows nothing", *self.describe("MAP(x)", "MAP(-x)", MAP, **never))
        self.refuses("make both give one type", *self.describe("*dst = *src", "(void)(*dst = *src)", "\n"))

    def test_misuse_names_its_key(self):
        for message, change in {
            "input[1].stride": {"src": {"stride": "W-1"}},
            "outputs[0].stride": {"dst": {"stride": 5}},
            "input[1].align": {"src": {"align": 24}},
            "input[1].cells: 256 is outside the type uint8": {"src": {"cells": {"min": 0, "max": 256}}},
            "input[1].cells: -1 is outside the type uint8": {"src": {"cells": [0, -1]}},
            "outputs[0]: ": {"dst": {"rows": "H*9999", "columns": "W*9999"}},
            "outputs[0].ulps": {"dst": {"ulps": 1}},
            "outputs[0].type": {"dst": {"type": "float"}},
        }.items():
            with self.subTest(message):
                self.refuses(message, *self.describe("1", "2", type_="uint8", **change))
        self.write("big.in", "1 2\n255 256\n")
        self.describe("1", "2", type_="uint8")
        self.refuses("big.in:2", "repro", "k.json", "big.in")


class Projects(Kernels):
    wants_lines = True

    def test_the_example_breaks_at_a_suspect_line_and_against_its_last_commit(self):
        if platform.machine() != "x86_64":
            self.lacks("an x86-64 CPU")
        shutil.copytree(EXAMPLES / "blur", self.here, dirs_exist_ok=True)
        self.shell("git init -q && git add . && git -c user.name=t -c user.email=t@example.org commit -qm first")
        self.gf("check", "blur.json", *BUDGET)
        self.write("sse2.c", (self.here / "sse2.c").read_text().replace("x + LANES < width", "x + LANES <= width"))
        finding = self.finding("check", "blur.json", "--against=HEAD", *BUDGET)
        self.assertEqual(self.case_of(finding).split()[:2], ["1", "9"])

    def test_the_template_passes(self):
        self.gf("init", "mine", "--template=kernel")
        self.gf("check", *(self.here / "mine").glob("*.json"), *BUDGET)
