"""Models, calls and programs in Rust."""

import json
import os
import shutil

from common import MARKS, ROOT, Case, count_py

CODE = ROOT / "tests/misbehaving"
BUDGET = "--seed=1", "--jobs=1", "--cases=2000"
ROW = {"rows": 1, "columns": "W", "type": "uint8"}
NAIVE = "void mean(unsigned char *to, const unsigned char *from, long n) { for (long i = 0; i < n; i++) to[i] = (from[i] + from[0]) / 2; }"
MEAN = "fn mean(to: &mut [u8], from: &[u8]) {\n    for i in 0..to.len() {\n        to[i] = HALF;\n    }\n}\n"


class Rust(Case):
    def setUp(self):
        super().setUp()
        self.needs("rustc")

    def calls(self, **subject):
        self.write("naive.c", NAIVE)
        self.write("k.json", json.dumps({"version": 2, "input": ["W", {"grid": "src", **ROW}], "limits": {"W": [1, 9]}, "outputs": [{"grid": "dst", **ROW}],
                                         "reference": {"link": ["naive.c"], "call": "mean(dst, src, W)"}, "subjects": {"mine": {"call": "mean(dst, src)", **subject}}}))
        return "check", "k.json", *BUDGET

    def test_the_template_passes_and_a_fault_is_found_against_its_last_commit(self):
        self.gf("init", ".", "--template=rust")
        self.shell("git init -q && git add . && git -c user.name=t -c user.email=t@example.org commit -qm first")
        tested = self.json("check", "connect-four.json", *BUDGET)["tested"][0]
        self.assertEqual({each["name"] for each in tested["properties"]}, {"undo", "no cell has two discs"})
        self.assertNotIn("ASan", " ".join(tested["made_by"]))
        self.write("bitboard.rs", (self.here / "bitboard.rs").read_text().replace("[1, 6, 7, 8]", "[6, 7, 8]"))
        self.assertEqual(self.finding("check", "connect-four.json", "--against=HEAD", *BUDGET)["step"], 7)

    def test_a_call_sees_private_items_and_a_panic_names_the_users_line(self):
        self.write("my lib.rs", "//! A lone file.\n" + MEAN.replace("HALF", "(from[i] + from[0]) / 2"))
        finding = self.finding(*self.calls(link=["my lib.rs"]))
        self.assertEqual((finding["build"], self.case_of(finding)), ("checked", "1\n128\n"))
        self.assertRegex(finding["summary"], r"^panicked at my lib\.rs:4:\d+: attempt to add with overflow$")
        self.refuses("k.json: subjects.mine.call:1:", *self.calls(link=["my lib.rs"], call="mean(dst, W)"))

    def test_a_package_with_a_dependency_and_a_feature(self):
        self.needs("cargo")
        self.write("half/Cargo.toml", '[package]\nname = "half-sum"\nversion = "0.1.0"\n')
        self.write("half/src/lib.rs", "pub fn of(a: u8, b: u8) -> u8 { a / 2 + b / 2 }")
        self.write("mine/Cargo.toml", '[package]\nname = "my-kernels"\nversion = "0.1.0"\nedition = "2021"\n[features]\nmean = []\n'
                                      '[dependencies]\nhalf-sum = { path = "../half" }\n[profile.release]\nlto = true\n')
        self.write("mine/src/lib.rs", '#[cfg(feature = "mean")]\npub ' + MEAN.replace("HALF", "half_sum::of(from[i], from[0])"))
        finding = self.finding(*self.calls(link=["mine/Cargo.toml"], flags="--features mean"))
        self.assertEqual(finding["summary"], "dst[0][0] is 0 in mine, and 1 in reference")
        os.utime(self.write("half/src/lib.rs", "pub fn of(a: u8, b: u8) -> u8 { a / 2 + b / 2 + (a & b & 1) }"), (0, 0))  # which cargo would miss
        self.gf("repro", finding["id"])
        self.assertFalse((self.here / "mine/target").exists())

    def test_a_program(self):
        self.write("mine.rs", "use std::io::Read;\nfn main() {\n    let mut text = String::new();\n    std::io::stdin().read_to_string(&mut text).unwrap();\n"
                              "    let n = text.matches('#').count();\n    println!(\"{}\", 5 - (5 - n));\n}\n")
        finding = self.finding("check", CODE / "marks.json", "--source=mine.rs", f"--reference={CODE / 'program_reference.c'}", *BUDGET)
        self.assertRegex(finding["summary"], r"mine\.rs:6:\d+: attempt to subtract with overflow")
        self.assertEqual(self.case_of(finding).count("#"), 6)

    def test_a_panic_in_the_words_of_an_old_compiler(self):
        self.write("marks.json", json.dumps(MARKS))
        self.write("naive.py", count_py())
        panic = "echo \"thread 'main' panicked at 'too many', mine.rs:6:24\" >&2; exit 101"
        finding = self.finding("check", "marks.json", "--reference=naive.py", "--", "sh", "-c", panic)
        self.assertEqual(finding["summary"], "panicked at mine.rs:6:24: too many")

    def test_its_coverage_leads_either_engine_past_many_branches(self):
        tests = "".join(f"if g[{i}] != {i * i * 7 % 11 % 4} {{ return unsafe {{ std::ptr::read_volatile(&sum) }}; }}\n" for i in range(16))
        self.write("deep.rs", f"fn f(g: &[i32]) -> i32 {{ let sum: i32 = g.iter().sum();\n{tests}-1 }}")
        self.write("naive.c", "static int f(const int *g) { int sum = 0; for (int i = 0; i < 40; i++) sum += g[i]; return sum; }")
        self.write("deep.json", json.dumps({"version": 2, "input": [{"grid": "g", "rows": 1, "columns": 40, "cells": [0, 1, 2, 3]}],
                                            "reference": {"link": ["naive.c"], "call": "f(g)"}, "subjects": {"deep": {"link": ["deep.rs"], "call": "f(g)"}}}))
        for engine in "libfuzzer", "afl":
            with self.subTest(engine):
                shutil.rmtree(self.here / "gridfuzz-out", ignore_errors=True)
                self.assertIn("result is -1", self.searched("fuzz", "deep.json", f"--engine={engine}", "--seed=1", "--jobs=1")["summary"])
