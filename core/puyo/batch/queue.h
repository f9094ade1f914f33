/* Counting many chains, with every lane kept busy. Boards on which something has just vanished wait
 * in a queue, packed together, so a lane whose chain has ended goes to a board that needs it:
 *
 *     played     a . c . . f g .     . j . l m . . p      ('.' has ended)
 *     queue      a c f g j l m p
 *
 * A back end defines:
 *
 *   close_lowest_gap(f, x, filled)  in column x, wholly or in part; returns what is filled then
 *   count_live(found)             how many lanes are not zero
 *   plan_packing(found)           a `packing` that keeps those lanes
 *   store_packed(to, v, packing)  writes them in order, and anything after them up to WIDTH */

/* The queue stays in the first-level cache. A board's place in its run must fit in a lane. */
enum { QUEUE_ROOM = 384, LONGEST_RUN = 1 << 12 };

/* Packing costs about as much as a quarter of a step. */
enum { WORTH_PLAYING_ON = WIDTH * 3 / 4 };

typedef struct {
    field f;
    lanes place, steps;
} convoy;

enum { CONVOY_VECTORS = sizeof(convoy) / sizeof(lanes) };

typedef struct {
    _Alignas(lanes) uint16_t rows[CONVOY_VECTORS][QUEUE_ROOM + WIDTH];
} queue;

GF_INLINE lanes *vector_of(convoy *c, int v) {
    return v < PLANES * PARTS    ? &c->f.plane[v / PARTS][v % PARTS]
           : v == PLANES * PARTS ? &c->place
                                 : &c->steps;
}

#define EACH_VECTOR(v) _Pragma("GCC unroll 20") for (int v = 0; (v) < CONVOY_VECTORS; (v)++)

GF_INLINE void fall(field *f) {
    lanes unsettled;
    do {
        unsettled = (lanes){0};
        EACH_PART(x) {
            lanes filled = close_lowest_gap(f, x, filled_cells(f, x));
            unsettled = FUSED(OR_BOTH, unsettled, filled, filled + 1);
        }
    } while (any(unsettled));
}

/* Returns the new length of the queue. */
GF_INLINE size_t enqueue(queue *q, size_t length, convoy *c, lanes found) {
    packing kept = plan_packing(found);
    EACH_VECTOR(v) {
        store_packed(&q->rows[v][length], *vector_of(c, v), kept);
    }
    return length + (size_t)count_live(found);
}

/* The first step of WIDTH new boards, before which nothing falls. */
GF_INLINE size_t admit(queue *q, size_t length, const gf_puyo_board *boards, lanes place) {
    convoy c;
    groups g;
    slice(&c.f, boards);
    lanes found = find_hearts(&g, &c.f);
    if (!any(found))
        return length;
    vanish(&c.f, &g);
    c.place = place;
    c.steps = (lanes){0} + 1;
    return enqueue(q, length, &c, found);
}

/* Plays on until too few lanes are live, and returns those. */
GF_INLINE lanes play(convoy *c) {
    lanes found;
    do {
        groups g;
        fall(&c->f);
        found = find_hearts(&g, &c->f);
        vanish(&c->f, &g);
        c->steps -= (lanes)(found != 0);
    } while (count_live(found) >= WORTH_PLAYING_ON);
    return found;
}

/* Plays the whole queue once, packing it in place: it is written no further than it has been read.
 * The last vector is filled up with empty boards. */
static size_t sweep(uint8_t *steps, queue *q, size_t length) {
    size_t kept = 0;
    EACH_VECTOR(v) {
        memset(&q->rows[v][length], 0, sizeof(lanes));
    }
    for (size_t first = 0; first < length; first += WIDTH) {
        convoy c;
        EACH_VECTOR(v) {
            memcpy(vector_of(&c, v), &q->rows[v][first], sizeof(lanes));
        }
        lanes found = play(&c);
        uint16_t so_far[WIDTH];
        memcpy(so_far, &c.steps, sizeof so_far);
        const uint16_t *place = &q->rows[PLANES * PARTS][first];
        for (size_t lane = 0, used = length - first < WIDTH ? length - first : WIDTH; lane < used;
             lane++)
            steps[place[lane]] = (uint8_t)so_far[lane];
        kept = enqueue(q, kept, &c, found);
    }
    return kept;
}

static void count_run(uint8_t *steps, const gf_puyo_board *boards, size_t count) {
    const lanes order = sliced_order();
    gf_puyo_board padded[WIDTH];
    queue q;
    memset(steps, 0, count);
    for (size_t next = 0, length = 0; next < count || length > 0;) {
        for (; next < count && length + WIDTH <= QUEUE_ROOM; next += WIDTH) {
            const gf_puyo_board *source = boards + next;
            if (count - next < WIDTH) {
                memset(padded, 0, sizeof padded);
                source = memcpy(padded, source, (count - next) * sizeof *source);
            }
            length = admit(&q, length, source, order + (uint16_t)next);
        }
        length = sweep(steps, &q, length);
    }
}

GF_INLINE void count_batch(uint8_t *steps, const gf_puyo_board *boards, size_t count) {
    for (size_t first = 0; first < count; first += LONGEST_RUN)
        count_run(steps + first, boards + first,
                  count - first < LONGEST_RUN ? count - first : LONGEST_RUN);
}
