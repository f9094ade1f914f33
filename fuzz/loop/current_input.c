#include "loop/current_input.h"

#include "input/moves.h"

#include <time.h>

enum { DEEPEST_PART = 16 };

/* Its cells follow, and then its parts. */
typedef struct {
    int64_t header[GF_MAX_HEADER];
    uint32_t rows, columns;
    uint64_t part_count;
} packed;

enum { PACKED_WORDS = sizeof(packed) / sizeof(int64_t) };

static size_t words_of_cells(size_t area) {
    return (area * sizeof(gf_cell) + sizeof(int64_t) - 1) / sizeof(int64_t);
}

/* Only the pages that are written take memory. */
static size_t most_words(const gf_domain *domain) {
    int64_t parts = gf_min(domain->layout.most_size, (int64_t)GF_MAX_ROUNDS * GF_MAX_SECTIONS);
    int64_t cells = gf_max(domain->layout.most_size, domain->max_cells);
    return (size_t)((parts + GF_MAX_SECTIONS) * (PACKED_WORDS + 1)) +
           words_of_cells(domain->layout.is_shape ? GF_MAX_FILE_CELLS : (size_t)cells);
}

size_t gf_current_input_size(const gf_domain *domain) {
    return sizeof(gf_current_input) + most_words(domain) * sizeof(int64_t);
}

static int64_t *pack(int64_t *at, const gf_case *c, const gf_case *moves) {
    packed *head = (packed *)at;
    for (int i = 0; i < GF_MAX_HEADER; i++)
        head->header[i] = c->header[i];
    head->rows = (uint32_t)c->rows;
    head->columns = (uint32_t)c->columns;
    head->part_count = c == moves ? 0 : c->part_count;
    if (gf_area(c) > 0)
        memcpy(head + 1, c->cells, gf_area(c) * sizeof(gf_cell));
    at += PACKED_WORDS + words_of_cells(gf_area(c));
    for (size_t i = 0; i < head->part_count; i++)
        at = pack(at, &c->parts[i], moves);
    return at;
}

void gf_set_current_input(gf_current_input *current, const gf_domain *domain, const gf_case *c) {
    const gf_case *moves = domain->layout.moves ? gf_move_list(&domain->layout, c) : NULL;
    size_t width = gf_move_width(&domain->layout);
    int64_t *at = pack(current->words, c, moves);
    current->packed_words = (size_t)(at - current->words);
    current->move_count = moves ? moves->part_count : 0;
    for (size_t i = 0; i < current->move_count; i++)
        for (size_t k = 0; k < width; k++)
            *at++ = moves->parts[i].header[k];
}

static const int64_t *unpack(gf_case *c, const int64_t *at, const int64_t *end, int depth) {
    if (end - at < PACKED_WORDS || depth == DEEPEST_PART)
        return end;
    packed head = *(const packed *)at;
    size_t words = words_of_cells((size_t)head.rows * head.columns);
    at += PACKED_WORDS;
    if (head.rows > GF_MAX_SIDE || head.columns > GF_MAX_SIDE || words > (size_t)(end - at))
        return end;
    memcpy(c->header, head.header, sizeof c->header);
    gf_case_reset(c, (int)head.rows, (int)head.columns);
    if (words > 0)
        memcpy(c->cells, at, gf_area(c) * sizeof(gf_cell));
    at += words;
    gf_case_set_parts(c, gf_shorter(head.part_count, (size_t)(end - at) / PACKED_WORDS));
    for (size_t i = 0; i < c->part_count; i++)
        at = unpack(&c->parts[i], at, end, depth + 1);
    return at;
}

void gf_get_current_input(gf_case *c, const gf_current_input *current, const gf_domain *domain) {
    size_t words = gf_shorter(current->packed_words, most_words(domain));
    size_t width = gf_move_width(&domain->layout);
    unpack(c, current->words, current->words + words, 0);
    if (width > 0)
        gf_set_moves(c, domain, current->words + words,
                     gf_shorter(current->move_count, (most_words(domain) - words) / width));
}

void gf_watch_cpu(gf_cpu_watch *watch, const gf_current_input *current) {
    clockid_t clock = 0;
    struct timespec spent;
    double before = watch->last_reading;
    watch->last_reading = 0;
    if (current->running < GF_FIRST_BUILD || current->step == GF_STEP_OF_SETUP ||
        current->process <= 0 || clock_getcpuclockid(current->process, &clock) != 0 ||
        clock_gettime(clock, &spent) != 0)
        return;
    watch->last_reading = (double)spent.tv_sec + (double)spent.tv_nsec / 1e9;
    if (before > 0 && watch->last_reading > before)
        watch->seconds += watch->last_reading - before;
}
