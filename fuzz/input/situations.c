#include "input/situations.h"

enum { HEIGHT, WIDTH, HEADER, DENSITY, VARIETY, RIM, RUN, NEIGHBOURS, PATTERN, SIZES, ANSWER };

static const char *const extents[] = {"least", "small", "middling", "large", "most"};
static const char *const shares[] = {"none", "under 1/4", "under 1/2", "under 3/4", "most", "all"};
static const char *const runs[] = {"1", "2-3", "4-7", "8 or more"};

static const gf_feature generic[] = {
    [HEIGHT] = {"rows", 0, 4, extents, false},
    [WIDTH] = {"columns", 0, 4, extents, false},
    [HEADER] = {"header value by place", 0, GF_MAX_HEADER * 5 - 1, NULL, true},
    [DENSITY] = {"cells above the simplest value", 0, 5, shares, false},
    [VARIETY] = {"different values", 1, 8, NULL, true},
    [RIM] = {"rim cells above the simplest value", 0, 5, shares, false},
    [RUN] = {"longest run of one value in a row", 0, 3, runs, false},
    [NEIGHBOURS] = {"neighbours equal to a cell", 0, 4, NULL, false},
    [PATTERN] = {"value by its equal neighbours", 0, 8 * 16 - 1, NULL, true},
    [SIZES] = {"rows by columns by density", 0, 5 * 5 * 6 - 1, NULL, true},
    [ANSWER] = {"answer", 0, 255, NULL, true},
    {0},
};

static int extent(int64_t value, int64_t min, int64_t max) {
    if (value <= min || value >= max)
        return value <= min ? 0 : 4;
    double share = ((double)value - (double)min) / ((double)max - (double)min);
    return 1 + (share > 1.0 / 3) + (share > 2.0 / 3);
}

static int share(size_t part, size_t whole) {
    return part == 0 ? 0 : 1 + (int)(4 * part / whole);
}

static int magnitude(uint64_t value) {
    return value ? 64 - __builtin_clzll(value) : 0;
}

static int equal_neighbours(const gf_case *c, int row, int column) {
    gf_cell cell = *gf_at(c, row, column);
    return (row > 0 && *gf_at(c, row - 1, column) == cell) |
           (row + 1 < c->rows && *gf_at(c, row + 1, column) == cell) << 1 |
           (column > 0 && *gf_at(c, row, column - 1) == cell) << 2 |
           (column + 1 < c->columns && *gf_at(c, row, column + 1) == cell) << 3;
}

/* A small number is its own class, and a large one or any other text goes by its size. */
static int answer_class(const gf_text *answer) {
    long long number = strtoll(gf_string(answer), NULL, 10);
    if (answer->size > 20)
        return 224 + magnitude(answer->size);
    if (number >= -2 && number < 128)
        return (int)number + 2;
    return 130 + magnitude((uint64_t)number);
}

static int observe_cells(gf_observer *observer, const gf_case *c) {
    size_t marked = 0;
    size_t rim = 0;
    size_t rim_marked = 0;
    uint64_t values = 0;
    int longest = 0;
    for (int row = 0; row < c->rows; row++) {
        for (int column = 0, run = 0; column < c->columns; column++) {
            gf_cell cell = *gf_at(c, row, column);
            int equal = equal_neighbours(c, row, column);
            bool on_rim = row == 0 || column == 0 || row == c->rows - 1 || column == c->columns - 1;
            marked += cell != 0;
            rim += on_rim;
            rim_marked += on_rim && cell != 0;
            values |= (uint64_t)1 << cell % 64;
            run = equal & 4 ? run + 1 : 1;
            longest = run > longest ? run : longest;
            gf_note(observer, NEIGHBOURS, __builtin_popcount((unsigned)equal));
            gf_note(observer, PATTERN, (int)gf_min(cell, 7) * 16 + equal);
        }
    }
    gf_note(observer, VARIETY, __builtin_popcountll(values));
    gf_note(observer, RIM, share(rim_marked, rim));
    gf_note(observer, RUN, magnitude((uint64_t)longest) - 1);
    return share(marked, gf_area(c));
}

static void observe_generic(gf_observer *observer, const gf_case *c, const gf_outcome *expected) {
    const gf_domain *domain = observer->domain;
    int height = extent(c->rows, domain->rows.min, domain->rows.max);
    int width = extent(c->columns, domain->columns.min, domain->columns.max);
    int density = observe_cells(observer, c);
    gf_note(observer, HEIGHT, height);
    gf_note(observer, WIDTH, width);
    gf_note(observer, DENSITY, density);
    gf_note(observer, SIZES, (height * 5 + width) * 6 + density);
    gf_note(observer, ANSWER, answer_class(&expected->answer));
    for (int i = 0; i < domain->header_count; i++)
        gf_note(observer, HEADER,
                i * 5 + extent(c->header[i], domain->limits[i].min, domain->limits[i].max));
}

bool gf_observer_init(gf_observer *observer, const gf_domain *domain, gf_error *error) {
    const gf_simulation *sim = domain->sim;
    *observer = (gf_observer){.domain = domain,
                              .features = sim->features && sim->observe ? sim->features : generic};
    for (const gf_feature *feature = observer->features; feature->name; feature++) {
        int index = observer->feature_count++;
        int end = observer->first_slot[index] + feature->max - feature->min + 1;
        if (index == GF_MAX_FEATURES || end > GF_MAX_SLOTS || feature->max < feature->min)
            return gf_fail(error, "%s: feature '%s' is empty, or past %d features or %d values",
                           sim->name, feature->name, GF_MAX_FEATURES, GF_MAX_SLOTS);
        observer->first_slot[index + 1] = end;
    }
    return true;
}

void gf_note(gf_observer *observer, int feature, int value) {
    const gf_feature *range = &observer->features[feature];
    int slot =
        observer->first_slot[feature] + (int)gf_clamp(value, range->min, range->max) - range->min;
    if (!observer->noted[slot]) {
        observer->noted[slot] = true;
        observer->slots[observer->slot_count++] = (uint16_t)slot;
    }
}

void gf_observe(gf_observer *observer, const gf_case *input, const gf_outcome *expected) {
    while (observer->slot_count > 0)
        observer->noted[observer->slots[--observer->slot_count]] = false;
    if (observer->features == generic)
        observe_generic(observer, input, expected);
    else
        observer->domain->sim->observe(observer, input, expected);
}

int gf_tally_add(gf_tally *tally, const gf_observer *observer) {
    int fresh = 0;
    for (int i = 0; i < observer->slot_count; i++)
        fresh += tally->hits[observer->slots[i]]++ == 0;
    return fresh;
}

void gf_tally_merge(gf_tally *tally, const gf_tally *more) {
    for (int slot = 0; slot < GF_MAX_SLOTS; slot++)
        tally->hits[slot] += more->hits[slot];
}

gf_label gf_feature_label(const gf_feature *feature, int value) {
    gf_label label;
    if (feature->labels)
        gf_format(label.s, sizeof label.s, "%s", feature->labels[value - feature->min]);
    else
        gf_format(label.s, sizeof label.s, "%d", value);
    return label;
}
