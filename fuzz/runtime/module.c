/* Linked into each build of a model, so that the module needs nothing of the program that loads it.
 */
#include "module.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__attribute__((visibility("default"))) gf_edge_counters gridfuzz_counters;

int64_t gf_value(const gf_input *input, const char *name) {
    return input->value(input, name, false);
}

double gf_real(const gf_input *input, const char *name) {
    union {
        int64_t bits;
        double real;
    } value = {input->value(input, name, true)};
    return value.real;
}

gf_grid gf_grid_of(const gf_input *input, const char *name) {
    return input->grid(input, name);
}

void gf_lay_out_arrays(const gf_input *input) {
    input->lay_out(input);
}

void gf_make_call(const gf_input *input, gf_call_function *function) {
    input->call(input, function);
}

void gf_show_call(const gf_input *input, gf_view *view, const gf_call_result *result) {
    input->show_call(input, view, result);
}

void gf_show_value(gf_view *view, const char *name, int64_t value) {
    view->value(view, name, value, GF_AS_NUMBERS);
}

void gf_show_bits(gf_view *view, const char *name, uint64_t bits) {
    view->value(view, name, (int64_t)bits, GF_AS_BITS);
}

void gf_show_text(gf_view *view, const char *name, const char *text) {
    size_t size = strlen(text);
    /* NOLINTNEXTLINE(bugprone-not-null-terminated-result): these are cells. */
    memcpy(view->grid(view, name, 1, (int)size, GF_AS_TEXT), text, size);
}

int32_t *gf_show_cells(gf_view *view, const char *name, int rows, int columns) {
    return view->grid(view, name, rows, columns, GF_AS_NUMBERS);
}

double *gf_show_reals(gf_view *view, const char *name, int rows, int columns) {
    return view->grid(view, name, rows, columns, GF_AS_REALS);
}

char *gf_show_chars(gf_view *view, const char *name, int rows, int columns) {
    return view->grid(view, name, rows, columns, GF_AS_CHARS);
}

void gf_add_move(gf_move_list *moves, const int64_t *move) {
    moves->add(moves, move);
}

/* Constructors run before the loader can listen. */
static void expect_early(bool holds, const char *property) {
    if (holds)
        return;
    fprintf(stderr, "Assertion '%s' failed.\n", property);
    abort();
}

static void reject_early(const char *why) {
    expect_early(false, why);
}

__attribute__((visibility("default")))
gf_listener gridfuzz_listener = {expect_early, reject_early, NULL};

void gf_expect(bool holds, const char *property) {
    gridfuzz_listener.expect(holds, property);
}

void gf_reject(const char *why) {
    gridfuzz_listener.reject(why);
}

void gf_tell_of_uncaught(const char *site, const char *summary) {
    if (gridfuzz_listener.uncaught)
        gridfuzz_listener.uncaught(site, summary);
}

size_t gf_width_of_a_move(const gf_input *input) {
    return input->move_width;
}

/* The C library has one state of these for a whole process, and two models may share that. So each
 * module has its own, which gives the same numbers. A model's own definitions come first. */
#define OWN __attribute__((weak, visibility("hidden")))

static struct random_data *random_state(void) {
    static struct random_data state;
    static char table[128];
    if (!state.state)
        initstate_r(1, table, sizeof table, &state);
    return &state;
}

OWN long random(void) {
    int32_t number = 0;
    random_r(random_state(), &number);
    return number;
}

OWN void srandom(unsigned seed) {
    srandom_r(seed, random_state());
}

OWN int rand(void) {
    int32_t number = 0;
    random_r(random_state(), &number);
    return number;
}

OWN void srand(unsigned seed) {
    srandom_r(seed, random_state());
}

static struct drand48_data state48;

OWN void srand48(long seed) {
    srand48_r(seed, &state48);
}

OWN double drand48(void) {
    double number = 0;
    drand48_r(&state48, &number);
    return number;
}

OWN long lrand48(void) {
    long number = 0;
    lrand48_r(&state48, &number);
    return number;
}

OWN long mrand48(void) {
    long number = 0;
    mrand48_r(&state48, &number);
    return number;
}

OWN char *strtok(char *text, const char *separators) {
    static char *rest;
    return strtok_r(text, separators, &rest);
}
