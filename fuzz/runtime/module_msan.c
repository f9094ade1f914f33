/* Linked into a model's build with MSan. Nothing else in its process is instrumented, so its loader
 * calls these in place of the model's functions. They vouch for what goes in, and check what is
 * shown. */
#include "module.h"

#include <sanitizer/msan_interface.h>

#pragma weak gridfuzz_setup
#pragma weak gridfuzz_legal
#pragma weak gridfuzz_step
#pragma weak gridfuzz_show
#pragma weak gridfuzz_moves
#pragma weak gridfuzz_undo
#pragma weak gridfuzz_move_name

/* Whatever such a function reads, writes or passes on counts as set. */
#define TRUSTING __attribute__((no_sanitize("memory")))
#define ENTRY __attribute__((visibility("default"))) TRUSTING

/* The C library's functions check their arguments only while the model runs. */
#define CHECKED(call)                                                                              \
    (__msan_scoped_enable_interceptor_checks(), (call), __msan_scoped_disable_interceptor_checks())

static const gf_input *hosts_input;
static gf_view *hosts_view;
static gf_move_list *hosts_list;
static gf_listener hosts_listener;
extern gf_listener gridfuzz_listener;

TRUSTING static int64_t read_value(const gf_input *input, const char *name, bool as_real) {
    (void)input;
    return hosts_input->value(hosts_input, name, as_real);
}

TRUSTING static gf_grid read_grid(const gf_input *input, const char *name) {
    (void)input;
    gf_grid grid = hosts_input->grid(hosts_input, name);
    size_t area = (size_t)grid.rows * (size_t)grid.columns;
    __msan_unpoison(&grid, sizeof grid);
    __msan_unpoison(grid.cells, grid.cells ? area * sizeof *grid.cells : 0);
    __msan_unpoison(grid.reals, grid.reals ? area * sizeof *grid.reals : 0);
    return grid;
}

static int array_count;

/* The host reads and writes its own memory through libc here. */
TRUSTING static int lay_out(const gf_input *input) {
    (void)input;
    __msan_scoped_disable_interceptor_checks();
    array_count = hosts_input->lay_out(hosts_input);
    __msan_scoped_enable_interceptor_checks();
    for (int i = 0; i < array_count; i++) {
        size_t bytes = 0;
        void *array = hosts_input->array(hosts_input, i, &bytes);
        __msan_unpoison(array, bytes);
    }
    return array_count;
}

static gf_call_function *models_call;

TRUSTING static void call_checked(const gf_argument *arguments) {
    CHECKED(models_call(arguments));
}

TRUSTING static void call(const gf_input *input, gf_call_function *function) {
    (void)input;
    models_call = function;
    __msan_scoped_disable_interceptor_checks();
    hosts_input->call(hosts_input, call_checked);
    __msan_scoped_enable_interceptor_checks();
}

TRUSTING static void check_what_the_call_gives(const gf_input *input, gf_view *view,
                                               const gf_call_result *result) {
    (void)input, (void)view;
    __msan_check_mem_is_initialized(result, sizeof *result);
    for (int i = 0; i < array_count; i++) {
        size_t bytes = 0;
        void *array = hosts_input->array(hosts_input, i, &bytes);
        __msan_check_mem_is_initialized(array, bytes);
    }
    __msan_scoped_disable_interceptor_checks();
    hosts_input->show_call(hosts_input, hosts_view, result);
    __msan_scoped_enable_interceptor_checks();
}

TRUSTING static const int64_t *vouch_for(const int64_t *move) {
    __msan_unpoison(move, move ? GF_WIDEST_MOVE * sizeof *move : 0);
    return move;
}

/* The cells that a view has handed out. They are checked once it is whole. */
static struct { const char *first, *end; } shown;

static void show_value(gf_view *view, const char *name, int64_t value, gf_item_style style) {
    (void)view;
    __msan_check_mem_is_initialized(&value, sizeof value);
    hosts_view->value(hosts_view, name, value, style);
}

/* The bytes between two grids are the host's, and count as set. */
TRUSTING static void *show_grid(gf_view *view, const char *name, int rows, int columns,
                                gf_item_style style) {
    (void)view;
    char *cells = hosts_view->grid(hosts_view, name, rows, columns, style);
    const char *start = shown.first ? shown.end : cells;
    shown.first = shown.first ? shown.first : cells;
    shown.end = cells + (size_t)rows * (size_t)columns * gf_cell_size(style);
    __msan_unpoison(start, (size_t)(shown.end - start));
    return cells;
}

static void add_move(gf_move_list *moves, const int64_t *move) {
    __msan_check_mem_is_initialized(move, moves->width * sizeof *move);
    hosts_list->add(hosts_list, move);
}

/* The host reads its own memory through libc here. */
static void expect(bool holds, const char *property) {
    __msan_check_mem_is_initialized(&holds, sizeof holds);
    __msan_scoped_disable_interceptor_checks();
    hosts_listener.expect(holds, property);
    __msan_scoped_enable_interceptor_checks();
}

void gridfuzz_msan_moves(gf_move_list *moves);
void gridfuzz_msan_undo(const int64_t *move);
const char *gridfuzz_msan_move_name(const int64_t *move);
void gridfuzz_msan_setup(void);
void gridfuzz_msan_start(const gf_input *input);
bool gridfuzz_msan_legal(const int64_t *move);
void gridfuzz_msan_step(const int64_t *move);
void gridfuzz_msan_show(gf_view *view);

TRUSTING static void listen(void) {
    if (gridfuzz_listener.expect != expect)
        hosts_listener = gridfuzz_listener;
    gridfuzz_listener.expect = expect;
}

ENTRY void gridfuzz_msan_setup(void) {
    listen();
    CHECKED(gridfuzz_setup());
}

ENTRY void gridfuzz_msan_start(const gf_input *input) {
    static const gf_input vouching = {read_value, read_grid, .lay_out = lay_out, .call = call,
                                      .show_call = check_what_the_call_gives};
    hosts_input = input;
    listen();
    CHECKED(gridfuzz_start(&vouching));
}

__attribute__((noinline)) static bool check_what_gridfuzz_legal_says(const int64_t *move) {
    bool is_legal = gridfuzz_legal(move);
    __msan_check_mem_is_initialized(&is_legal, sizeof is_legal);
    return is_legal;
}

ENTRY bool gridfuzz_msan_legal(const int64_t *move) {
    bool is_legal = false;
    CHECKED(is_legal = check_what_gridfuzz_legal_says(vouch_for(move)));
    return is_legal;
}

ENTRY void gridfuzz_msan_step(const int64_t *move) {
    CHECKED(gridfuzz_step(vouch_for(move)));
}

ENTRY void gridfuzz_msan_show(gf_view *view) {
    static gf_view checking = {show_value, show_grid};
    hosts_view = view;
    __msan_unpoison(view, sizeof *view);
    shown.first = shown.end = NULL;
    CHECKED(gridfuzz_show(&checking));
    __msan_check_mem_is_initialized(shown.first, (size_t)(shown.end - shown.first));
}

ENTRY void gridfuzz_msan_moves(gf_move_list *moves) {
    static gf_move_list checking = {add_move, 0};
    hosts_list = moves;
    checking.width = moves->width;
    __msan_unpoison(moves, sizeof *moves);
    CHECKED(gridfuzz_moves(&checking));
}

ENTRY void gridfuzz_msan_undo(const int64_t *move) {
    CHECKED(gridfuzz_undo(vouch_for(move)));
}

ENTRY const char *gridfuzz_msan_move_name(const int64_t *move) {
    const char *name = NULL;
    CHECKED(name = gridfuzz_move_name(vouch_for(move)));
    return name;
}
