"""Faults that a model's one process, or its build, could hide."""

import json
import re

from test_models import PILES, WRONG, Piles, model

SPINS = "static char used[4096]; unsigned at = 0; while (((volatile char *)used)[at % 4096]) at++; used[at] = 1;"
POOL = """#include <pthread.h>
#include <semaphore.h>
static sem_t go, done;
static void *work(void *nothing) { for (;;) { sem_wait(&go); sem_post(&done); } }
void gridfuzz_setup(void) { pthread_t t; sem_init(&go, 0, 0); sem_init(&done, 0, 0); pthread_create(&t, 0, work, 0); }
"""


class OneProcess(Piles):
    def test_state_that_leaks_into_an_endless_loop_is_not_excused(self):
        self.write("fast.c", model(start=SPINS))
        for number, words in enumerate([[*self.words(), "--cases=10000", "--timeout=1s"],
                                        [*self.words(None, "fuzz"), "--engine=libfuzzer", "--time=5s"]]):
            self.assertIn("state may leak", self.finding(*words, f"--dir={number}")["summary"])

    def test_a_subjects_floating_point_mode_is_its_own(self):
        self.describe(input=["X", *PILES["input"]], limits=PILES["limits"] | {"X": [0, 1000]})
        # With no branch, so that the case is nothing new, and only the one process sees it.
        parts = {"start": 'x = gf_value(input, "X");',
                 "show": 'volatile double three = 3; *gf_show_reals(view, "x", 1, 1) = (x == 617) / three;'}
        self.write("naive.c", model(top="static int64_t x;", **parts))
        top = "#include <fenv.h>\nstatic int64_t x; void gridfuzz_setup(void) { fesetround(FE_UPWARD); }"
        self.assertEqual(self.finding(*self.words(model(top=top, **parts)), "--cases=50000")["kind"], "mismatch")

    def test_a_write_past_the_cells_shown_is_seen(self):
        source = model().replace("piles, sizeof piles); }", "piles, sizeof piles); gf_show_cells(view, \"x\", 1, 1)[PLACE] = 0; }")
        self.write("naive.c", source.replace("PLACE", "0"))
        self.assertEqual(self.finding(*self.words(source.replace("PLACE", "1")))["kind"], "sanitizer")

    def test_a_read_past_the_cells_given_is_seen(self):
        self.describe(input=[{"grid": "g", "rows": 1, "columns": 3, "cells": [0, 1]}, "K", {"repeat": "K", "moves": True, "input": ["pile"]}])
        finding = self.finding(*self.words(model(start='volatile int next = gf_grid_of(input, "g").cells[3];')))
        self.assertIn("heap-buffer-overflow", finding["summary"])

    def test_a_subject_that_writes_to_its_move_changes_no_case(self):
        self.gf(*self.words(model("*(int64_t *)move = 0;")))

    def test_threads_that_a_set_up_starts_work_under_afl(self):
        self.write("fast.c", model(WRONG, POOL, "sem_post(&go); sem_wait(&done);"))
        self.assertEqual(self.finding(*self.words(None, "fuzz"), "--engine=afl")["kind"], "mismatch")

    def test_the_line_that_ends_the_moves_is_no_move(self):
        self.describe(input=[{"repeat": [0, 14], "until": "0", "moves": True, "input": ["pile"]}], limits={"pile": [0, 2]})
        self.assertEqual(self.json(*self.words(model()))["tested"][0]["largest"]["steps"], 8)


class Builds(Piles):
    def setUp(self):
        super().setUp()
        self.write("glue.c", model("piles[1] += extra(piles[0]);", "int extra(int);"))

    def test_todays_header_does_not_stand_in_for_an_older_one(self):
        self.describe(reference={"link": ["glue.c"], "flags": "-Iold"}, subjects={"new": {"link": ["glue.c"], "flags": "-I."}})
        self.write("old/engine.h", "#define EXTRA 0\n")
        self.write("engine.h", "#define EXTRA 1\n")
        self.write("glue.c", model("piles[1] -= EXTRA;", '#include "engine.h"'))
        self.refuses("reads the engine.h beside it, and not old/engine.h", *self.words())
        self.write("glue.c", model("piles[1] -= EXTRA;", "#include <engine.h>"))
        self.assertEqual(self.finding(*self.words())["step"], 1)

    def test_an_edit_to_a_thin_archives_member_is_seen(self):
        self.describe(subjects={"fast": {"link": ["glue.c", "libthin.a"]}})
        for extra in (0, 1):
            self.write("extra.c", f"int extra(int n) {{ return -{extra}; }}")
            self.shell("gcc -O2 -fPIC -c extra.c && rm -f libthin.a && ar rcsTD libthin.a extra.o && cp -n libthin.a first && cp first libthin.a")
            self.gf(*self.words(), code=extra)

    def test_shared_libraries_that_would_share_state_are_refused(self):
        self.write("extra.cpp", 'inline int table[5] = {VALUE};\nextern "C" int extra(int n) { return table[n]; }')
        self.shell("g++ -std=c++17 -fPIC -shared -DVALUE=0 extra.cpp -o libold.so && g++ -std=c++17 -fPIC -shared -DVALUE=1 extra.cpp -o libnew.so")
        for library, cause in [("libold.so", "both sides would share its state"), ("libnew.so", "would have one 'table'")]:
            self.describe(reference={"link": ["glue.c", "libold.so"]}, subjects={"fast": {"link": ["glue.c", library]}})
            self.refuses(cause, *self.words())

    def test_a_clock_needs_a_step(self):
        self.describe(input=["T"], limits={"T": [0, 5]}, clock="T")
        source = re.sub("gridfuzz_step", "gridfuzz_tick", model())
        self.write("naive.c", source)
        self.refuses("defines no gridfuzz_step", *self.words(source))

    def test_a_call_through_null_is_not_laid_to_the_harness(self):
        finding = self.finding(*self.words(model("static void (*volatile nothing)(void); nothing();")))
        self.assertNotIn("game.c", finding["summary"])


class StoredCases(Piles):
    def test_repro_takes_the_flags_that_the_description_has_now(self):
        finding = self.finding(*self.words(model(f"\n#ifndef MENDED\n{WRONG}\n#endif\n")))
        self.describe(subjects={"fast": {"link": ["fast.c"], "flags": "-DMENDED"}})
        self.gf("repro", "piles.json", finding["id"])

    def test_an_obsolete_finding_is_not_promoted(self):
        finding = self.finding(*self.words(model(WRONG)))
        self.describe(limits={"K": [0, 14], "pile": [0, 1]})
        self.gf(*self.words())
        self.refuses("is obsolete", "corpus", "add", finding["id"])

    def test_replay_leaves_out_the_corpus_of_a_description_beside_it(self):
        self.write("fast.c", model())
        self.write("other.json", json.dumps({}))
        for name in ("piles/a.in", "other/a.in", "more/a.in"):
            self.write("corpus/" + name, "1\n0\n")
        self.assertEqual(self.json("replay", "piles.json", "corpus")["cases"], 2)
