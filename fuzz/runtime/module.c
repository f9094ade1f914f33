/* Linked into each build of a model, so that the module needs nothing of the program that loads it.
 */
#include "module.h"
#include "protocol.h"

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

void gf_show_value(gf_view *view, const char *name, int64_t value) {
    view->value(view, name, value);
}

int32_t *gf_show_cells(gf_view *view, const char *name, int rows, int columns) {
    return view->grid(view, name, rows, columns, false);
}

double *gf_show_reals(gf_view *view, const char *name, int rows, int columns) {
    return view->grid(view, name, rows, columns, true);
}

void __sanitizer_cov_8bit_counters_init(uint8_t *start, const uint8_t *stop);
void __sanitizer_cov_trace_pc(void);

/* clang counts edges inline, and says where. */
void __sanitizer_cov_8bit_counters_init(uint8_t *start, const uint8_t *stop) {
    gridfuzz_counters.counters = start;
    gridfuzz_counters.count = (size_t)(stop - start);
}

/* gcc makes a call on each. */
void __sanitizer_cov_trace_pc(void) {
    static uint8_t counters[GF_COVERAGE_SIZE];
    gridfuzz_counters = (gf_edge_counters){counters, GF_COVERAGE_SIZE};
    counters[gf_counter_of((uintptr_t)__builtin_return_address(0) - (uintptr_t)counters)]++;
}
