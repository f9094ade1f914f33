#include "history.h"

static void measure_columns(int *measures, cells filled, cells gone, cells earlier) {
    int lowest = HEIGHT;
    int highest = 0;
    measures[GONE_FROM_A_STILL_COLUMN] = measures[FALLING_COLUMNS] = 0;
    for (int x = 0; x < WIDTH; x++) {
        int height = height_of(filled, x);
        int taken = column_of(earlier, x) ? 0 : __builtin_popcount(column_of(gone, x));
        unsigned kept = column_of(filled & ~gone, x);
        lowest = height < lowest ? height : lowest;
        highest = height > highest ? height : highest;
        if (taken > measures[GONE_FROM_A_STILL_COLUMN])
            measures[GONE_FROM_A_STILL_COLUMN] = taken;
        measures[FALLING_COLUMNS] += (kept & (kept + 1)) != 0;
    }
    measures[EVENNESS] = HEIGHT - (highest - lowest);
}

bool history_step(history *h) {
    int *measures = h->measures;
    cells gone = vanishing_cells(&h->b);
    unsigned colours = 0;
    if (!gone)
        return false;
    for (int colour = 0; colour < COLOURS; colour++)
        colours |= (unsigned)((h->b.colour[colour] & gone) != 0) << colour;
    measure_columns(measures, filled_cells(&h->b), gone, h->ever_gone);
    measures[GONE_NOW] = count_cells(gone);
    measures[GONE_SO_FAR] += measures[GONE_NOW];
    measures[COLOURS_GONE] = __builtin_popcount(colours);
    measures[SAME_COLOURS] = colours == h->colours ? measures[SAME_COLOURS] + 1 : 1;
    measures[SAME_CELLS] = gone == h->gone ? measures[SAME_CELLS] + 1 : 1;
    h->gone = gone;
    h->ever_gone |= gone;
    h->colours = colours;
    h->steps++;
    board_clear(&h->b, gone);
    board_settle(&h->b);
    return true;
}
