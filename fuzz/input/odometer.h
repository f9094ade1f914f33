/* The choices that a walk makes, as the digits of a counter. Turning it gives each sequence of
 * choices once. A walk that stops early has read only some digits, so all that begin with those are
 * passed over. */
#ifndef GRIDFUZZ_ODOMETER_H
#define GRIDFUZZ_ODOMETER_H

#include "support/base.h"

/* The caller sets `room`, and the rest starts as zeros. */
typedef struct {
    int64_t room;      /* for cells and rounds */
    int64_t next_room; /* the least that some walk has lacked, or 0 */
    gf_rng *rng;       /* if it is set, each digit is drawn */
    struct gf_digit {
        uint64_t value, last;
    } * digits;
    size_t count;

    /* Of the last walk. */
    size_t used;
    int64_t size;
    double ways; /* the product of how many choices it had */
} gf_odometer;

void gf_odometer_free(gf_odometer *odometer);

/* The walk's next choice, from 0 to `last`. */
uint64_t gf_next_digit(gf_odometer *odometer, uint64_t last);

/* Whether so many more cells or rounds would have room. */
bool gf_has_room_for(gf_odometer *odometer, int64_t more);

/* Returns false after the last sequence. */
bool gf_turn_odometer(gf_odometer *odometer);

#endif
