/* A step of Tsu, on a vector that holds SEGMENTS whole fields. The rules of groups and of falling
 * are Puyo's. Tsu adds that garbage and the hidden row join no group, and the score. */

/* Garbage is the one value with both of its upper bits set. */
#define AND_NOT_BOTH(a, b, c) ((a) & ~((b) & (c)))
#define JOINS_RIGHT(f, i)                                                                          \
    FUSED(AND_NOT_BOTH, filled_cells(f, i) & VISIBLE, (f)->plane[1][i], (f)->plane[2][i])
#define JOINS_UP(cells) ((cells) & (VISIBLE >> 1))
enum { VISIBLE = (1 << ROWS) - 1 };

#include "puyo/falling.h"

GF_INLINE lanes around(lanes set) {
    return FUSED(ANY_OF, set << 1, set >> 1, from_left(&set, 0)) | from_right(&set, 0);
}

/* The rows in which a pop clears garbage. */
GF_INLINE lanes garbage_rows(const gf_tsu_field *f) {
    return (lanes){0} + (uint16_t)(VISIBLE | f->clears_hidden_garbage << ROWS);
}

GF_INLINE void clear_and_fall(field *f, lanes gone, lanes rows) {
    lanes garbage = FUSED(ALL_OF, f->plane[1][0], f->plane[2][0], rows);
    lanes cleared = gone;
    if (any(garbage)) /* a search mostly has none, or always has some */
        cleared = FUSED(OR_BOTH, gone, garbage, around(gone));
    EACH_PLANE(k) {
        f->plane[k][0] &= ~cleared;
    }
    fall(f);
}

/* One field's part of a vector. Bit 16 * x + y is column x, y cells above the floor. */
__extension__ typedef unsigned __int128 cells;

GF_INLINE unsigned count_cells(cells set) {
    return (unsigned)(__builtin_popcountll((uint64_t)set) +
                      __builtin_popcountll((uint64_t)(set >> 64)));
}

/* Fewer cells than this are one group. */
enum { TWO_GROUPS = 8 };

GF_INLINE unsigned group_bonus(unsigned size) {
    static const uint8_t by_size[] = {0, 0, 0, 0, 0, 2, 3, 4, 5, 6, 7, 10};
    return by_size[size < sizeof by_size ? size : sizeof by_size - 1];
}

GF_INLINE unsigned bonus_for_groups(cells gone) {
    unsigned bonus = 0;
    while (count_cells(gone) >= TWO_GROUPS) {
        cells group = gone & -gone;
        for (cells before = 0; group != before;) {
            before = group;
            group |= (group << 1 | group >> 1 | group << 16 | group >> 16) & gone;
        }
        bonus += group_bonus(count_cells(group));
        gone ^= group;
    }
    return bonus + group_bonus(count_cells(gone));
}

static __attribute__((noinline)) unsigned bonus_for_many(cells gone, cells low, cells middle,
                                                         cells high) {
    static const uint8_t by_colours[] = {0, 0, 3, 6, 12, 24};
    unsigned colours = 0;
    unsigned bonus = 0;
    for (; gone; colours++) {
        cells first = gone & -gone;
        cells alike = gone & (low & first ? low : ~low) & (middle & first ? middle : ~middle) &
                      (high & first ? high : ~high);
        bonus += bonus_for_groups(alike);
        gone ^= alike;
    }
    return bonus + by_colours[colours];
}

GF_INLINE cells segment_of(lanes v, int segment) {
    cells all[SEGMENTS];
    memcpy(all, &v, sizeof all);
    return all[segment];
}

/* The bonuses cannot add up to the rules' limit of 999 on a field of this size. */
GF_INLINE void add_step(gf_tsu_chain *chain, const field *f, lanes gone, int segment) {
    static const uint16_t power[] = {0,   8,   16,  32,  64,  96,  128, 160, 192, 224,
                                     256, 288, 320, 352, 384, 416, 448, 480, 512, 0};
    cells popped = segment_of(gone, segment);
    unsigned count = count_cells(popped);
    unsigned bonus = power[chain->steps];
    if (__builtin_expect(count < TWO_GROUPS, true))
        bonus += group_bonus(count);
    else
        bonus += bonus_for_many(popped, segment_of(f->plane[0][0], segment),
                                segment_of(f->plane[1][0], segment),
                                segment_of(f->plane[2][0], segment));
    chain->score += 10 * count * (bonus + (bonus == 0));
    chain->steps += count > 0;
}
