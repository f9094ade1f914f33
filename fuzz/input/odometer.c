#include "input/odometer.h"

#include <stdlib.h>

void gf_odometer_free(gf_odometer *o) {
    free(o->digits);
}

uint64_t gf_next_digit(gf_odometer *o, uint64_t last) {
    o->ways *= (double)last + 1;
    if (o->rng)
        return last == UINT64_MAX ? gf_random(o->rng) : gf_random(o->rng) % (last + 1);
    if (o->used == o->count)
        GF_APPEND(o->digits, o->count)->last = last;
    return o->digits[o->used++].value;
}

bool gf_has_room_for(gf_odometer *o, int64_t more) {
    int64_t wanted = o->size + gf_min(more, INT32_MAX);
    if (wanted > o->room && (o->next_room == 0 || wanted < o->next_room))
        o->next_room = wanted;
    return wanted <= o->room;
}

bool gf_turn_odometer(gf_odometer *o) {
    o->count = o->used;
    while (o->count > 0 && o->digits[o->count - 1].value == o->digits[o->count - 1].last)
        o->count--;
    if (o->count > 0)
        o->digits[o->count - 1].value++;
    return o->count > 0;
}
