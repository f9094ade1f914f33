/* A Tsu case as the reference plays it, and which cases are games at all. */
#include "tsu.h"

#include "memo.h"

tsu_field tsu_field_of(const gf_case *c) {
    tsu_field f = {0};
    for (int x = 1; x <= TSU_COLUMNS; x++)
        for (int y = 1; y <= TSU_ROWS; y++)
            f.cell[x][y] = TSU_SYMBOLS[*gf_at(c, TSU_ROWS - y, x - 1)];
    return f;
}

void tsu_set_field(gf_case *c, const tsu_field *f) {
    for (int x = 1; x <= TSU_COLUMNS; x++) {
        for (int y = 1; y <= TSU_ROWS; y++) {
            gf_cell *cell = gf_at(c, TSU_ROWS - y, x - 1);
            for (*cell = 0; TSU_SYMBOLS[*cell] != f->cell[x][y];)
                ++*cell;
        }
    }
}

/* The axis's words leave out the empty cell. */
tsu_move tsu_move_of(const gf_case *c, size_t index) {
    const int64_t *values = gf_move(c, index);
    return (tsu_move){(int)values[0] + 1, (int)values[1], (int)values[2], (int)values[3]};
}

void tsu_set_move(gf_case *c, size_t index, tsu_move move) {
    int64_t *values = gf_move(c, index);
    values[0] = move.axis - 1;
    values[1] = move.child;
    values[2] = move.column;
    values[3] = move.rotation;
}

void tsu_start_from(gf_case *c, const tsu_field *f, size_t played) {
    size_t count = gf_move_count(c);
    tsu_set_field(c, f);
    for (size_t i = played; i < count; i++)
        tsu_set_move(c, i - played, tsu_move_of(c, i));
    gf_set_move_count(c, count - played);
}

tsu_chain tsu_play(tsu_field *f, tsu_move move) {
    if (move.child)
        reference_tsu_place(f, TSU_SYMBOLS[move.axis], TSU_SYMBOLS[move.child], move.column,
                            move.rotation);
    else
        reference_tsu_drop(f, move.column, TSU_SYMBOLS[move.axis]);
    return tsu_resolve(f);
}

const char *tsu_objection(const tsu_field *f, tsu_move move) {
    if (reference_tsu_is_dead(f))
        return "the player is dead by this move: column 3 reaches row 12";
    if (!move.child && move.rotation != 0)
        return "a single puyo has the rotation 0";
    if (!move.child)
        return reference_tsu_height(f, move.column) == TSU_ROWS ? "this column is full" : NULL;
    if (move.axis == GARBAGE)
        return "a pair holds no garbage";
    bool is_in_reach = tsu_placements(f) & tsu_placement(move.column, move.rotation);
    return is_in_reach ? NULL : "the pair cannot reach this place";
}

/* The third column is always open, so the search ends. */
tsu_move tsu_legal_move(const tsu_field *f, tsu_move move) {
    move.child = move.axis == GARBAGE ? 0 : move.child;
    move.rotation = move.child ? move.rotation : 0;
    while (tsu_objection(f, move)) {
        if (move.column == 3)
            move.rotation = 0;
        move.column += (move.column < 3) - (move.column > 3);
    }
    return move;
}

static bool settle(tsu_field *f) {
    tsu_field given = *f;
    bool has_moved = false;
    for (int x = 1; x <= TSU_COLUMNS; x++) {
        for (int y = 1; y <= TSU_ROWS; y++)
            f->cell[x][y] = '.';
        for (int y = 1; y <= TSU_ROWS; y++) {
            reference_tsu_drop(f, x, given.cell[x][y]);
            has_moved |= f->cell[x][y] != given.cell[x][y];
        }
    }
    return has_moved;
}

void tsu_repair(gf_case *c, const gf_domain *domain) {
    tsu_field f = tsu_field_of(c);
    size_t played = 0;
    (void)domain;
    if (settle(&f))
        tsu_set_field(c, &f);
    tsu_resolve(&f);
    for (; played < gf_move_count(c) && !reference_tsu_is_dead(&f); played++) {
        tsu_move move = tsu_legal_move(&f, tsu_move_of(c, played));
        tsu_set_move(c, played, move);
        tsu_play(&f, move);
    }
    gf_set_move_count(c, played);
}

const char *tsu_refuse(const gf_case *c, size_t *move) {
    tsu_field f = tsu_field_of(c);
    *move = 0;
    if (settle(&f))
        return "the field that ends here is not settled: a cell has an empty one under it";
    tsu_resolve(&f);
    for (*move = 1; *move <= gf_move_count(c); ++*move) {
        const char *objection = tsu_objection(&f, tsu_move_of(c, *move - 1));
        if (objection)
            return objection;
        tsu_play(&f, tsu_move_of(c, *move - 1));
    }
    return NULL;
}
