/* Expand and probe, for every back end. Each works out for all columns at once where a new puyo
 * pops, writes its results unresolved, and has RESOLVE_MANY play those that need it. */

/* A field at rest. Its groups have three cells at most. */
typedef struct {
    field f;
    lanes filled;
    lanes top;              /* the cell in which a puyo lands */
    lanes in_two, in_three; /* the cells whose group has so many, or more */
} ground;

GF_INLINE ground survey(const gf_tsu_field *given) {
    ground at = {.f = load_planes(given->planes)};
    groups g;
    find_links(&g, &at.f);
    lanes upright = g.up[0] | g.up[0] << 1;
    lanes level = g.right[0] | from_left(g.right, 0);
    lanes middle =
        (upright & level) | (g.up[0] & g.up[0] << 1) | (g.right[0] & from_left(g.right, 0));
    g.heart[0] = middle;
    at.in_two = upright | level;
    at.in_three = vanishing(&g, 0);
    at.filled = filled_cells(&at.f, 0);
    at.top = (at.filled + 1) & (lanes){0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF};
    return at;
}

/* All ones in the planes that a colour has. */
GF_INLINE field planes_of(unsigned colour) {
    field f;
    EACH_PLANE(k) {
        f.plane[k][0] = (lanes){0} - (uint16_t)(colour >> k & 1);
    }
    return f;
}

/* For each empty cell: whether at least one, two or three puyos of a colour would join one there.
 */
typedef struct {
    lanes one, two, three;
} joining;

GF_INLINE lanes beside(lanes set) {
    return FUSED(ANY_OF, set << 1, from_left(&set, 0), from_right(&set, 0));
}

/* Two neighbours of a cell are never linked, so if one is in a two they have three between them. */
GF_INLINE joining joining_of(const ground *at, const field *colour) {
    lanes own = (lanes){0} + VISIBLE;
    EACH_PLANE(k) {
        own = FUSED(AND_SAME, own, at->f.plane[k][0], colour->plane[k][0]);
    }
    lanes below = own << 1;
    lanes left = from_left(&own, 0);
    lanes right = from_right(&own, 0);
    lanes both = FUSED(MOST_OF, below, left, right);
    lanes pair = beside(own & at->in_two);
    lanes three = FUSED(OR_BOTH, FUSED(ALL_OF, below, left, right), both, pair);
    return (joining){FUSED(ANY_OF, below, left, right), both | pair,
                     three | beside(own & at->in_three)};
}

/* The landing cells from which a stack of two of one colour pops. */
GF_INLINE lanes two_pop(const ground *at, joining j) {
    return at->top & (VISIBLE >> 1) & FUSED(OR_BOTH, j.two | j.two >> 1, j.one, j.one >> 1);
}

GF_INLINE lanes in_column(lanes set, unsigned column) {
    enum { ALL = 0xFFFF };
    static const lanes only[COLUMNS] = {{ALL},          {0, ALL},          {0, 0, ALL},
                                        {0, 0, 0, ALL}, {0, 0, 0, 0, ALL}, {0, 0, 0, 0, 0, ALL}};
    return set & only[column];
}

/* Of the fields of a result, these are the bytes from `marks` to `count`. */
GF_INLINE void write_result(gf_tsu_result *result, const field *f, uint64_t details) {
    _Static_assert(offsetof(gf_tsu_result, chain) == sizeof f->plane + sizeof details, "no gaps");
    halves rest = {details, 0};
    store_planes(result->field.planes, f);
    memcpy((char *)result + sizeof f->plane, &rest, sizeof rest);
}

#define DETAIL(name, value)                                                                        \
    ((uint64_t)(value) << 8 * (offsetof(gf_tsu_result, name) - sizeof(field)))

GF_INLINE uint64_t details_of(const gf_tsu_field *given) {
    return DETAIL(field.marks, given->marks) |
           DETAIL(field.clears_hidden_garbage, given->clears_hidden_garbage);
}

/* It may hold a few more: a level pair of one colour is taken to pop if both puyos join something.
 */
GF_INLINE uint32_t popping_placements(const ground *at, const field *axis, const field *child,
                                      bool is_one_colour) {
    joining a = joining_of(at, axis);
    joining c = joining_of(at, child);
    lanes low = at->top & VISIBLE;
    lanes high = at->top << 1 & VISIBLE;
    unsigned axis_low = nonzero_columns(a.three & low);
    unsigned child_low = nonzero_columns(c.three & low);
    unsigned above = axis_low | nonzero_columns(c.three & high);
    unsigned below = child_low | nonzero_columns(a.three & high);
    unsigned level = 0;
    if (is_one_colour) {
        unsigned one = nonzero_columns(a.one & low);
        unsigned two = nonzero_columns(a.two & low);
        /* Such a pair is never given with its child to the left. */
        level = (one & one >> 1) | two | two >> 1;
        above = below = axis_low | nonzero_columns(two_pop(at, a));
    }
    return above << 8 * GF_TSU_ABOVE | (axis_low | child_low >> 1 | level) << 8 * GF_TSU_RIGHT |
           below << 8 * GF_TSU_BELOW | (axis_low | child_low << 1) << 8 * GF_TSU_LEFT;
}

GF_INLINE field painted(lanes set, const field *colour) {
    field f;
    EACH_PLANE(k) {
        f.plane[k][0] = set & colour->plane[k][0];
    }
    return f;
}

/* Every placement is written, and one that is not wanted is written over. That takes no branch. */
static int expand(gf_tsu_result *children, const gf_tsu_field *given, gf_tsu_cell axis,
                  gf_tsu_cell child) {
    ground at = survey(given);
    field colours[] = {planes_of(axis), planes_of(child)};
    uint32_t wanted = placements_over(at.filled, given->marks);
    uint32_t pops = popping_placements(&at, &colours[0], &colours[1], axis == child);
    if (axis == child)
        wanted &=
            ~((wanted & 0xFF) << 8 * GF_TSU_BELOW | (wanted >> 8 & 0xFF) << (8 * GF_TSU_LEFT + 1));
    unsigned marking = nonzero_columns(at.top & 1 << ROWS);
    uint64_t details = details_of(given);
    gf_tsu_result *next = children;
    GF_UNROLL
    for (unsigned rotation = 0; rotation < 4; rotation++) {
        bool is_upright = rotation % 2 == 0;
        field first = painted(at.top, &colours[rotation == GF_TSU_BELOW]);
        field second = painted(is_upright ? at.top << 1 & (VISIBLE << 1) : at.top,
                               &colours[rotation != GF_TSU_BELOW]);
        GF_UNROLL
        for (unsigned x = 0; x < COLUMNS; x++) {
            unsigned other = x + (rotation == GF_TSU_RIGHT) - (rotation == GF_TSU_LEFT);
            if (other >= COLUMNS)
                continue;
            field f;
            EACH_PLANE(k) {
                f.plane[k][0] = at.f.plane[k][0] |
                                (is_upright ? in_column(first.plane[k][0] | second.plane[k][0], x)
                                            : in_column(first.plane[k][0], x) |
                                                  in_column(second.plane[k][0], other));
            }
            write_result(next, &f,
                         details | DETAIL(column, x) | DETAIL(rotation, rotation) |
                             (rotation == GF_TSU_ABOVE ? marking & 1U << x : 0));
            next += wanted >> (8 * rotation + x) & 1;
        }
    }
    gf_tsu_due due;
    size_t count = 0;
    for (pops &= wanted; pops; pops &= pops - 1)
        due.items[count++] = &children[__builtin_popcount(wanted & ~pops & (pops - 1))];
    if (count > 0)
        RESOLVE_MANY(&due, count);
    return (int)(next - children);
}

static int probe(gf_tsu_result *trials, const gf_tsu_field *given, int most) {
    ground at = survey(given);
    lanes stacks[GF_TSU_GARBAGE]; /* by colour: the puyos that each column needs */
    lanes room_for_two = (lanes){0} + (uint16_t)(most >= 2 ? VISIBLE : 0);
    lanes room_for_three = at.top & (uint16_t)(most >= 3 ? VISIBLE >> 2 : 0);
    uint64_t wanted = 0;
    GF_UNROLL
    for (unsigned colour = GF_TSU_RED; colour < GF_TSU_GARBAGE; colour++) {
        field planes = planes_of(colour);
        joining j = joining_of(&at, &planes);
        lanes one = FUSED(ALL_OF, j.three, at.top, (lanes){0} + VISIBLE);
        lanes two = two_pop(&at, j) & room_for_two & ~one;
        lanes three = FUSED(ANY_OF, j.one, j.one >> 1, j.one >> 2) &
                      FUSED(AND_NEITHER, room_for_three, one, two);
        lanes tall = two | three;
        stacks[colour] = FUSED(ANY_OF, one | tall, tall << 1, three << 2);
        wanted |= (uint64_t)nonzero_columns(stacks[colour]) << 8 * colour;
    }
    gf_tsu_due due;
    uint64_t details = details_of(given);
    size_t count = 0;
    for (; wanted; wanted &= wanted - 1, count++) {
        unsigned colour = (unsigned)__builtin_ctzll(wanted) / 8;
        unsigned x = (unsigned)__builtin_ctzll(wanted) % 8;
        field planes = planes_of(colour);
        field f = painted(in_column(stacks[colour], x), &planes);
        EACH_PLANE(k) {
            f.plane[k][0] |= at.f.plane[k][0];
        }
        due.items[count] = &trials[count];
        write_result(&trials[count], &f,
                     details | DETAIL(column, x) | DETAIL(colour, colour) |
                         DETAIL(count, __builtin_popcount(stacks[colour][x])));
    }
    if (count > 0)
        RESOLVE_MANY(&due, count);
    return (int)count;
}
