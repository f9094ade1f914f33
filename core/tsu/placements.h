/* Which placements a pair can reach, with no search. Sets of columns are bits.
 *
 * The pair starts in row 12 of the third column, and can go anywhere in the run of columns around
 * that which leave row 12 free. Its axis gets to row 13 by a kick off a column of 11 there, or by
 * a quick turn if that run is one column wide. It can then cross any column but a full one. */

enum { START = 1 << 2, ALL_COLUMNS = (1 << COLUMNS) - 1 };

GF_INLINE unsigned run_from_start(unsigned open) {
    unsigned leftward = open & START >> 1;
    return (open & ~(open + START) & -START) | leftward | (open & leftward >> 1);
}

GF_INLINE unsigned no_higher_than(lanes filled, int height) {
    return ~nonzero_columns(filled >> height) & ALL_COLUMNS;
}

GF_INLINE uint32_t placements_over(lanes filled, unsigned marks) {
    unsigned roomy = no_higher_than(filled, ROWS - 2);
    unsigned low = no_higher_than(filled, ROWS - 1);
    unsigned near = run_from_start(low);
    bool climbs = near == START || (near & ~roomy);
    unsigned reached = climbs ? run_from_start(no_higher_than(filled, ROWS)) : near;
    /* A child cannot turn up into a mark, so there the pair must get down to row 12 first. */
    unsigned upright = ~marks | near | roomy | (low & (low << 1 | low >> 1));
    uint32_t all =
        (reached & upright) << 8 * GF_TSU_ABOVE | (reached & reached >> 1) << 8 * GF_TSU_RIGHT |
        (reached & low) << 8 * GF_TSU_BELOW | (reached & reached << 1) << 8 * GF_TSU_LEFT;
    return low & START ? all : 0;
}

static uint32_t placements(const gf_tsu_field *given) {
    field f = load_planes(given->planes);
    return placements_over(filled_cells(&f, 0), given->marks);
}
