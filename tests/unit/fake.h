/* A small simulation with a fake subject, whose behaviour a test scripts, in a scratch folder. */
#ifndef GRIDFUZZ_TESTS_FAKE_H
#define GRIDFUZZ_TESTS_FAKE_H

#include "unit.h"

#include "executors/executor_set.h"
#include "store/summary.h"
#include "system/scratch.h"

#define assert_ok(call) assert_string_equal((call) ? "" : why.message, "")

static gf_error why;

/* `script` has a letter for each run in turn, and its last stands for all later ones:
 * . right, w wrong, c a crash, h a hang, k killed from outside, b a broken configuration. */
typedef struct {
    const char *warm, *plain;
    size_t least_marked; /* it is right on any case with fewer marked cells */
    int runs, cooled;
} fake_behaviour;

static inline void count_marked(gf_outcome *outcome, const gf_case *input) {
    gf_text_printf(&outcome->answer, "%zu\n", marked_cells(input));
}

static inline void behave(gf_executor *self, gf_result *result, const gf_case *c,
                          gf_run_mode mode) {
    fake_behaviour *b = self->context;
    bool warm = mode != GF_RUN_PLAIN && b->warm && !b->cooled;
    const char **script = warm ? &b->warm : &b->plain;
    char letter = '.';
    b->runs++;
    result->was_warm = warm;
    if (marked_cells(c) >= b->least_marked) {
        letter = **script;
        *script += (*script)[1] != '\0';
    }
    gf_text_printf(&result->outcome.answer, "%zu\n", marked_cells(c) + (letter == 'w'));
    if (letter == 'c' || letter == 'k')
        gf_set_failure(&result->ending, GF_CRASH, letter == 'k' ? GF_SITE_KILLED : "main", "died");
    if (letter == 'h' || letter == 'b')
        gf_set_failure(&result->ending, letter == 'h' ? GF_HANG : GF_BROKEN, "", "no answer");
}

static inline bool cool_fake(gf_executor *self) {
    fake_behaviour *b = self->context;
    return b->warm && b->cooled++ == 0;
}

typedef struct {
    gf_path dir;
    gf_config config;
    gf_executor_set set;
    fake_behaviour behaviour;
    gf_case input;
} fake;

static inline void fake_open(fake *f, fake_behaviour behaviour) {
    *f = (fake){.config = {.sim_name = {"marks"}, .resources = gf_default_resources},
                .behaviour = behaviour};
    gf_text_puts(&f->config.description,
                 "{\"version\":1,\"header\":\"R C\",\"limits\":{\"R\":[1,6],\"C\":[1,6]},"
                 "\"rows\":\"R\",\"columns\":\"C\",\"cells\":[\".\",\"#\"]}");
    assert_ok(gf_scratch_folder(&f->dir, "test", &why));
    assert_ok(gf_config_resolve(&f->config, &why));
    assert_ok(gf_code_add(&f->config.subject, GF_COMMAND, "true", &why));
    assert_ok(gf_code_add(&f->config.reference, GF_COMMAND, "true", &why));
    assert_ok(gf_config_build(&f->config, &why));
    assert_ok(gf_executor_set_open(&f->set, &f->config, &why));
    f->set.references[0] = gf_solver_executor("reference", count_marked);
    f->set.references[0].id = GF_REFERENCE_ID;
    f->set.test.subjects->solve = behave;
    f->set.test.subjects->cool_down = cool_fake;
    f->set.test.subjects->context = &f->behaviour;
    const char *text = "3 3\n#.#\n###\n.#.\n";
    gf_decode(&f->input, &f->set.domain, text, strlen(text));
}

static inline void fake_free(fake *f) {
    gf_case_free(&f->input);
    gf_executor_set_free(&f->set);
    gf_config_free(&f->config);
}

static inline gf_path put_file(const char *folder, const char *name, const char *content) {
    gf_path path = gf_join(folder, name);
    GF_AUTO(gf_text) text = gf_textf("%s", content);
    assert_ok(gf_make_folders(gf_parent(path.s).s, &why));
    assert_ok(gf_write_scratch(path.s, &text, &why));
    return path;
}

static inline void assert_file_holds(const char *folder, const char *name, const char *content) {
    GF_AUTO(gf_text) text = {0};
    assert_ok(gf_read_file(&text, gf_join(folder, name).s, &why));
    assert_string_equal(gf_string(&text), content);
}

#endif
