/* Closing the lowest gap of a column, by up to four cells, in every lane at once.
 * A back end defines:
 *
 *   high_product(a, b)        a * b / 65536 in each lane
 *   look_up(table, index)     table[index] in each lane's upper byte, from the upper byte of
 * `index`
 *
 * Lanes cannot all shift by different amounts, but they can multiply: to move the hanging cells h
 * down by n is to take away h * (1 - 2^-n), and 1 - 2^-n is n ones after the point. */

/* Adding a gap's three hex digits folds it into one, where up to four cells cannot overlap:
 *
 *     gap  0000 0011 1000      folded  1011      three ones, so three cells
 *
 * A longer gap folds to anything, and whatever that says is no more than the gap. */
GF_INLINE lanes fraction_for(lanes gap) {
    enum { ONE = 0x80, TWO = 0xC0, THREE = 0xE0, FOUR = 0xF0 };
    static const uint8_t by_ones[16] = {FOUR, ONE, ONE, TWO,   ONE, TWO,   TWO,   THREE,
                                        ONE,  TWO, TWO, THREE, TWO, THREE, THREE, FOUR};
    return look_up(by_ones, gap * 0x0111 & 0x0F00);
}

GF_INLINE lanes close_lowest_gap(field *f, int x, lanes filled) {
    lanes above = hanging(filled);
    lanes fraction = fraction_for((above - 1) & ~filled);
    EACH_PLANE(k) {
        f->plane[k][x] -= high_product(f->plane[k][x] & above, fraction);
    }
    return filled - high_product(above, fraction);
}
