/* examples/life/bits.c with as much of gridfuzz as it calls, for ctypes. */
#include <gridfuzz/model.h>

#include <string.h>

static gf_grid given;
static int32_t *shown;

gf_grid gf_grid_of(const gf_input *input, const char *name) {
    (void)input, (void)name;
    return given;
}

int32_t *gf_show_cells(gf_view *view, const char *name, int rows, int columns) {
    (void)view, (void)name;
    return memset(shown, 0, (size_t)rows * (size_t)columns * sizeof *shown);
}

void play(int32_t *cells, int rows, int columns, int steps);

void play(int32_t *cells, int rows, int columns, int steps) {
    given = (gf_grid){rows, columns, cells, NULL};
    shown = cells;
    gridfuzz_start(NULL);
    while (steps-- > 0)
        gridfuzz_step(NULL);
    gridfuzz_show(NULL);
}
