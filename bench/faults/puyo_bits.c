/* Puyo on a bitboard for each colour: bit 16 * x + y is column x, y cells above the floor. */
#include "faults.h"

enum { ROWS = 12, COLUMNS = 6, COLOURS = 5, LANE = 16, GIVE_UP = 99 };

__extension__ typedef unsigned __int128 bits;

static const bits floor_row = (bits)0x10001 << 64 | 0x0001000100010001;

static bits leftward(bits b) {
    if (planted[halves_apart])
        return (bits)((uint64_t)(b >> 64) >> LANE) << 64 | (uint64_t)b >> LANE;
    return b >> LANE;
}

static bits rightward(bits b) {
    if (planted[halves_apart])
        return (bits)((uint64_t)(b >> 64) << LANE) << 64 | (uint64_t)b << LANE;
    return b << LANE;
}

/* With lanes of just twelve bits, a shift runs on into the next column. */
static bits upward(bits b) {
    return b << 1 |
           (planted[columns_wrap] ? (b & floor_row << (ROWS - 1)) << (LANE - ROWS + 1) : 0);
}

static bits downward(bits b) {
    return b >> 1 | (planted[columns_wrap] ? (b & floor_row) >> (LANE - ROWS + 1) : 0);
}

static bits around(bits b) {
    return upward(b) | downward(b) | leftward(b) | rightward(b);
}

static bits vanishing(bits b) {
    bits straight = b & ((upward(b) & downward(b)) | (leftward(b) & rightward(b)));
    bits bent = b & (upward(b) | downward(b)) & (leftward(b) | rightward(b));
    bits two = straight | bent;
    bits heart = two & around(two);
    if (planted[no_square])
        heart &=
            ~(two & upward(two) & rightward(two) & upward(rightward(two)) ? two & ~straight : 0);
    if (!planted[no_t_shape])
        heart |= straight & bent;
    if (planted[no_spread_left])
        return b & (heart | upward(heart) | downward(heart) | rightward(heart));
    return b & (heart | around(heart));
}

static void fall(bits colour[COLOURS], int x) {
    unsigned filled = 0;
    for (int i = 0; i < COLOURS; i++)
        filled |= (unsigned)(colour[i] >> LANE * x) & 0xFFFF;
    for (int gaps = 0; (filled & (filled + 1)) && !(planted[three_gaps] && gaps == 3); gaps++) {
        unsigned above = filled & (filled + 1);
        int distance = __builtin_ctz(above) - __builtin_ctz(~filled);
        bits moved = (bits)above << LANE * x;
        bits kept = (bits)(planted[eleven_bit_mask] ? 0x7FF : 0xFFF) << LANE * x;
        for (int i = 0; i < COLOURS; i++)
            colour[i] = (colour[i] & ~moved) | (colour[i] & moved & kept) >> distance;
        filled = (filled ^ above) | above >> distance;
    }
}

static bool step(bits colour[COLOURS]) {
    bits any = 0;
    for (int i = 0; i < COLOURS; i++) {
        bits gone = vanishing(colour[i]);
        colour[i] &= ~gone;
        any |= gone;
    }
    for (int x = 0; any && x < COLUMNS; x++)
        fall(colour, x);
    return any != 0;
}

void puyo_bits(gf_outcome *outcome, const gf_case *input) {
    bits colour[COLOURS] = {0};
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            gf_cell cell = *gf_at(input, ROWS - 1 - y, x);
            if (cell)
                colour[planted[two_bit_colours] ? (cell - 1) & 3 : cell - 1] |= (bits)1
                                                                                << (LANE * x + y);
        }
    }
    int steps = 0;
    while (steps < GIVE_UP && step(colour))
        steps++;
    gf_text_printf(&outcome->answer, "%d\n", planted[nibble_count] ? steps & 15 : steps);
}
