/* The rules of a step, written once: for one board in a vector, and for many side by side.
 *
 * A column is a 16-bit lane, with the floor at bit 0 and zeros above the top row. A plane is one
 * bit of every cell's colour. The file that includes this one says where the columns lie:
 *
 *   lanes, PARTS                     a plane is an array of PARTS vectors of lanes
 *   from_left(plane, i), from_right  the columns beside those of part i; zeros beyond a wall
 *
 * Falling is left to it, since one board wants the shortest wait and many want the least work. */

/* Functions of three bits. AVX-512 makes each one instruction, by its own FUSED. */
#ifndef FUSED
#define FUSED(function, a, b, c) (function(a, b, c))
#endif
#define TRUTH_TABLE(function) (function(0xF0, 0xCC, 0xAA) & 0xFF)
#define ANY_OF(a, b, c) ((a) | (b) | (c))
#define ALL_OF(a, b, c) ((a) & (b) & (c))
#define ODD_OF(a, b, c) ((a) ^ (b) ^ (c))
#define MOST_OF(a, b, c) (((a) & (b)) | (((a) ^ (b)) & (c)))
#define AND_SAME(a, b, c) ((a) & ~((b) ^ (c)))
#define AND_EITHER(a, b, c) ((a) & ((b) | (c)))
#define AND_NEITHER(a, b, c) ((a) & ~((b) | (c)))
#define OR_BOTH(a, b, c) ((a) | ((b) & (c)))
#define OR_ONLY(a, b, c) ((a) | ((b) & ~(c)))
#define CHOOSE(a, b, c) (((a) & (b)) | (~(a) & (c)))

/* The cells that can be linked to their right, and those of them that can be linked upward. */
#ifndef JOINS_RIGHT
#define JOINS_RIGHT filled_cells
#define JOINS_UP(cells) (cells)
#endif

#define EACH_PART(i) GF_UNROLL for (int i = 0; (i) < PARTS; (i)++)
#define EACH_PLANE(k) GF_UNROLL for (int k = 0; (k) < PLANES; (k)++)

typedef struct {
    lanes plane[PLANES][PARTS];
} field;

/* The links from each cell to the one above it and to its right, and the hearts of groups. */
typedef struct {
    lanes up[PARTS], right[PARTS], heart[PARTS];
} groups;

GF_INLINE lanes filled_cells(const field *f, int i) {
    return FUSED(ANY_OF, f->plane[0][i], f->plane[1][i], f->plane[2][i]);
}

/* Two neighbours are linked when they agree in all three planes, which finds the links of all
 * colours at once. */
GF_INLINE void find_links(groups *g, const field *f) {
    EACH_PART(i) {
        g->right[i] = JOINS_RIGHT(f, i);
        g->up[i] = JOINS_UP(g->right[i]);
        EACH_PLANE(k) {
            g->up[i] = FUSED(AND_SAME, g->up[i], f->plane[k][i], f->plane[k][i] >> 1);
            g->right[i] = FUSED(AND_SAME, g->right[i], f->plane[k][i], from_right(f->plane[k], i));
        }
    }
    if ((int)PARTS == COLUMNS) /* known already, but not to the compiler */
        g->right[PARTS - 1] = (lanes){0};
}

/* A group has four cells or more exactly when it has a heart: a cell with three links, or two
 * linked cells with two links each. Returns lanes that are not zero where there is one.
 *
 *     . o .       . . o
 *     o H o       o H H      H heart    o linked to a heart */
GF_INLINE lanes find_hearts(groups *g, const field *f) {
    lanes two[PARTS];
    lanes pair_right[PARTS];
    lanes found = {0};
    find_links(g, f);
    EACH_PART(i) {
        lanes odd = FUSED(ODD_OF, g->up[i], g->up[i] << 1, g->right[i]);
        lanes most = FUSED(MOST_OF, g->up[i], g->up[i] << 1, g->right[i]);
        two[i] = FUSED(OR_BOTH, most, odd, from_left(g->right, i));
        g->heart[i] = FUSED(AND_EITHER, most, odd, from_left(g->right, i));
    }
    EACH_PART(i) {
        lanes pair_up = FUSED(ALL_OF, g->up[i], two[i], two[i] >> 1);
        pair_right[i] = FUSED(ALL_OF, g->right[i], two[i], from_right(two, i));
        g->heart[i] = FUSED(ANY_OF, g->heart[i], pair_up, pair_right[i]);
        found |= g->heart[i];
        g->heart[i] = FUSED(ANY_OF, g->heart[i], pair_up << 1, from_left(pair_right, i));
    }
    return found;
}

/* Every cell of such a group is at one end of a link that touches a heart: no flood fill. */
GF_INLINE lanes vanishing(const groups *g, int i) {
    lanes across[PARTS];
    EACH_PART(each) { /* the compiler keeps the two that are needed */
        across[each] =
            FUSED(AND_EITHER, g->right[each], g->heart[each], from_right(g->heart, each));
    }
    lanes upright = FUSED(AND_EITHER, g->up[i], g->heart[i], g->heart[i] >> 1);
    return FUSED(ANY_OF, upright, upright << 1, across[i]) | from_left(across, i);
}

GF_INLINE void vanish(field *f, const groups *g) {
    EACH_PART(i) {
        lanes gone = vanishing(g, i);
        EACH_PLANE(k) {
            f->plane[k][i] &= ~gone;
        }
    }
}

/* The cells that have a gap somewhere below them. */
GF_INLINE lanes hanging(lanes filled) {
    return filled & (filled + 1);
}
