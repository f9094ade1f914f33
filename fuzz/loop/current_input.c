#include "loop/current_input.h"

#include "input/moves.h"

enum { DEEPEST_PART = 16 };

/* Its cells follow, and then its parts. */
typedef struct {
    int64_t header[GF_MAX_HEADER];
    uint32_t rows, columns;
    uint32_t part_count;
    uint32_t layers : 24, element : 8;
} packed_part;

enum { PACKED_WORDS = sizeof(packed_part) / sizeof(int64_t) };

static size_t words_of(size_t bytes) {
    return (bytes + sizeof(int64_t) - 1) / sizeof(int64_t);
}

size_t gf_most_packed_words(const gf_domain *domain) {
    int64_t parts = gf_min(domain->layout.most_size, (int64_t)GF_MAX_ROUNDS * GF_MAX_SECTIONS);
    int64_t cells = gf_max(domain->layout.most_size, domain->max_cells);
    size_t widest = 0;
    for (int id = 0; id < domain->layout.grid_count; id++)
        if (gf_size_of(domain->layout.grids[id].range.element) > widest)
            widest = gf_size_of(domain->layout.grids[id].range.element);
    return (size_t)((parts + GF_MAX_SECTIONS) * (PACKED_WORDS + 1)) +
           words_of((size_t)cells * widest);
}

size_t gf_current_input_size(const gf_domain *domain) {
    return sizeof(gf_current_input) + gf_most_packed_words(domain) * sizeof(int64_t);
}

gf_current_input *gf_place_current_input(void *memory, const gf_domain *domain) {
    gf_current_input *current = memory;
    current->room = gf_most_packed_words(domain);
    current->step = GF_NO_STEP;
    return current;
}

static int64_t *pack(int64_t *at, const gf_case *c, const gf_case *moves) {
    packed_part *head = (packed_part *)at;
    for (int i = 0; i < GF_MAX_HEADER; i++)
        head->header[i] = c->header[i];
    head->rows = (uint32_t)c->rows;
    head->columns = (uint32_t)c->columns;
    head->part_count = c == moves ? 0 : (uint32_t)c->part_count;
    head->layers = (uint32_t)c->layers;
    head->element = (uint32_t)c->element;
    size_t bytes = gf_bytes_of(c, gf_area(c));
    if (bytes > 0)
        memcpy(head + 1, c->cells, bytes);
    at += PACKED_WORDS + words_of(bytes);
    for (size_t i = 0; i < head->part_count; i++)
        at = pack(at, &c->parts[i], moves);
    return at;
}

gf_packed_case gf_pack_case(int64_t *words, const gf_domain *domain, const gf_case *c) {
    const gf_case *moves = domain->layout.moves ? gf_moves_of(&domain->layout, c) : NULL;
    size_t width = gf_move_width(&domain->layout);
    int64_t *at = pack(words, c, moves);
    gf_packed_case packed = {(size_t)(at - words), moves ? moves->part_count : 0};
    for (size_t i = 0; i < packed.move_count; i++)
        for (size_t k = 0; k < width; k++)
            *at++ = moves->parts[i].header[k];
    return packed;
}

static size_t words_of_part(const gf_case *c, const gf_case *moves, size_t width) {
    size_t words = PACKED_WORDS + words_of(gf_bytes_of(c, gf_area(c)));
    if (c == moves)
        return words + c->part_count * width;
    for (size_t i = 0; i < c->part_count; i++)
        words += words_of_part(&c->parts[i], moves, width);
    return words;
}

size_t gf_packed_words(const gf_domain *domain, const gf_case *c) {
    const gf_layout *layout = &domain->layout;
    return words_of_part(c, layout->moves ? gf_moves_of(layout, c) : NULL, gf_move_width(layout));
}

void gf_set_current_input(gf_current_input *current, const gf_domain *domain, const gf_case *c) {
    current->packed = gf_pack_case(current->words, domain, c);
    current->serial++;
}

static const int64_t *unpack(gf_case *c, const int64_t *at, const int64_t *end, int depth) {
    if (end - at < PACKED_WORDS || depth == DEEPEST_PART)
        return end;
    packed_part head = *(const packed_part *)at;
    gf_element element = (gf_element)(head.element % GF_ELEMENTS);
    size_t words = words_of((size_t)head.rows * head.columns * gf_size_of(element));
    at += PACKED_WORDS;
    if (head.rows > GF_MAX_SIDE || head.columns > GF_MAX_SIDE || words > (size_t)(end - at))
        return end;
    memcpy(c->header, head.header, sizeof c->header);
    gf_case_reset_as(c, element, (int)head.rows, (int)head.columns);
    c->layers = head.layers > 0 && head.rows % head.layers == 0 ? head.layers : 0;
    if (words > 0)
        memcpy(c->cells, at, gf_bytes_of(c, gf_area(c)));
    at += words;
    gf_case_set_parts(c, gf_shorter(head.part_count, (size_t)(end - at) / PACKED_WORDS));
    for (size_t i = 0; i < c->part_count; i++)
        at = unpack(&c->parts[i], at, end, depth + 1);
    return at;
}

void gf_unpack_case(gf_case *c, gf_packed_case packed, const int64_t *words, size_t room,
                    const gf_domain *domain) {
    size_t count = gf_shorter(packed.word_count, room);
    size_t width = gf_move_width(&domain->layout);
    unpack(c, words, words + count, 0);
    if (width > 0)
        gf_set_moves(c, domain, words + count,
                     gf_shorter(packed.move_count, (room - count) / width));
}

void gf_get_current_input(gf_case *c, const gf_current_input *current, const gf_domain *domain) {
    gf_unpack_case(c, current->packed, current->words, current->room, domain);
}
