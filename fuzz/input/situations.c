#include "input/situations.h"

static const char *const extents[] = {"least", "small", "middling", "large", "most"};
static const char *const shares[] = {"none", "under 1/4", "under 1/2", "under 3/4", "most", "all"};
static const char *const runs[] = {"1", "2-3", "4-7", "8 or more"};

/* Those of a kind of section that the layout lacks stay out of reports. */
#define GENERIC(no_grid, no_list)                                                                  \
    {                                                                                              \
        [GF_FEATURE_HEIGHT] = {"rows", 0, 4, extents, no_grid},                                    \
        [GF_FEATURE_WIDTH] = {"columns", 0, 4, extents, no_grid},                                  \
        [GF_FEATURE_VALUE] = {"value by name", 0, GF_MAX_NAMES * GF_EXTENTS - 1, NULL, true},      \
        [GF_FEATURE_DENSITY] = {"cells above the simplest value", 0, 5, shares, no_grid},          \
        [GF_FEATURE_VARIETY] = {"different values", 1, 8, NULL, true},                             \
        [GF_FEATURE_RIM] = {"rim cells above the simplest value", 0, 5, shares, no_grid},          \
        [GF_FEATURE_RUN] = {"longest run of one value in a row", 0, 3, runs, no_grid},             \
        [GF_FEATURE_NEIGHBOURS] = {"neighbours equal to a cell", 0, 4, NULL, no_grid},             \
        [GF_FEATURE_PATTERN] = {"value by its equal neighbours", 0, 8 * 16 - 1, NULL, true},       \
        [GF_FEATURE_SIZES] = {"rows by columns by density", 0, 5 * 5 * 6 - 1, NULL, true},         \
        [GF_FEATURE_ANSWER] = {"answer", 0, 255, NULL, true},                                      \
        [GF_FEATURE_ROUNDS] = {"rounds in a list", 0, 4, extents, no_list},                        \
        [GF_FEATURE_LIST] = {"rounds by list", 0, GF_MAX_SECTIONS * GF_EXTENTS - 1, NULL, true},   \
        [GF_FEATURE_TREND] = {"value beside the round before", 0, GF_MAX_NAMES * 3 - 1, NULL,      \
                              true},                                                               \
        [GF_FEATURE_SHOWN] = {"shown", 0, GF_SHOWN_ITEMS * GF_SHOWN_CLASSES - 1, NULL, true},      \
    }

static const gf_feature generic[2][2][GF_GENERIC_FEATURES + 1] = {
    {GENERIC(true, true), GENERIC(true, false)}, {GENERIC(false, true), GENERIC(false, false)}};

static bool is_generic(const gf_domain *domain) {
    return !domain->sim->features || !domain->sim->observe;
}

static const gf_feature *features_of(const gf_domain *domain) {
    const gf_layout *layout = &domain->layout;
    bool has_list = false;
    for (int id = 1; id < layout->section_count; id++)
        has_list |= layout->sections[id].kind == &gf_repeat_kind;
    return is_generic(domain) ? generic[layout->grid_count > 0][has_list] : domain->sim->features;
}

int gf_extent_class(int64_t value, int64_t min, int64_t max) {
    if (value <= min || value >= max)
        return value <= min ? 0 : 4;
    double share = ((double)value - (double)min) / ((double)max - (double)min);
    return 1 + (share > 1.0 / 3) + (share > 2.0 / 3);
}

int gf_share_class(size_t part, size_t whole) {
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
            gf_note(observer, GF_FEATURE_NEIGHBOURS, __builtin_popcount((unsigned)equal));
            gf_note(observer, GF_FEATURE_PATTERN, (int)gf_min(cell, 7) * 16 + equal);
        }
    }
    gf_note(observer, GF_FEATURE_VARIETY, __builtin_popcountll(values));
    gf_note(observer, GF_FEATURE_RIM, gf_share_class(rim_marked, rim));
    gf_note(observer, GF_FEATURE_RUN, magnitude((uint64_t)longest) - 1);
    return gf_share_class(marked, gf_area(c));
}

/* The simplest number, the ends of the range, and the quarters of the type. */
static gf_cell class_of_number(const gf_cell_range *range, gf_bits cell, gf_bits simplest) {
    uint64_t rank = gf_rank_of(range->element, cell);
    if (cell == simplest || rank == range->lowest || rank == range->highest)
        return cell == simplest ? 0 : rank == range->lowest ? 1 : 2;
    if (rank < range->lowest || rank > range->highest)
        return 3;
    return (gf_cell)(4 + (rank >> (8 * gf_size_of(range->element) - 2)));
}

/* Of a large grid, a corner shows as much as the whole. */
static int observe_numbers(gf_observer *observer, const gf_case *c, const gf_cell_range *range) {
    enum { MOST_ROWS = 8, MOST_COLUMNS = 16 };
    gf_cell classes[MOST_ROWS * MOST_COLUMNS];
    gf_case corner = {.rows = (int)gf_min(c->rows, MOST_ROWS),
                      .columns = (int)gf_min(c->columns, MOST_COLUMNS),
                      .cells = classes};
    gf_bits simplest = gf_simplest_cell(range);
    for (int row = 0; row < corner.rows; row++)
        for (int column = 0; column < corner.columns; column++)
            *gf_at(&corner, row, column) =
                class_of_number(range, gf_cell_at(c, gf_index_of(c, row, column)), simplest);
    return observe_cells(observer, &corner);
}

void gf_observe_grid(gf_observer *observer, const gf_instance *instance) {
    const gf_grid_rules *grid = &instance->domain->layout.grids[instance->section->grid];
    int height = gf_extent_class(instance->part->rows, grid->rows.min, grid->rows.max);
    int width = gf_extent_class(instance->part->columns, grid->columns.min, grid->columns.max);
    int density = gf_holds_codes(grid) ? observe_cells(observer, instance->part)
                                       : observe_numbers(observer, instance->part, &grid->range);
    gf_note(observer, GF_FEATURE_HEIGHT, height);
    gf_note(observer, GF_FEATURE_WIDTH, width);
    gf_note(observer, GF_FEATURE_DENSITY, density);
    gf_note(observer, GF_FEATURE_SIZES, (height * 5 + width) * 6 + density);
}

typedef struct {
    gf_observer *observer;
    int section;
} observing;

static void observe_section(void *context, gf_case *block) {
    const observing *o = context;
    gf_instance instance = gf_instance_of(o->observer->domain, o->section, block);
    instance.section->kind->observe(o->observer, &instance);
}

static void observe_generic(gf_observer *observer, const gf_case *c, const gf_outcome *expected) {
    const gf_layout *layout = &observer->domain->layout;
    for (int id = 1; id < layout->section_count; id++)
        gf_visit_blocks(layout, 0, c, id, observe_section, &(observing){observer, id});
    gf_note(observer, GF_FEATURE_ANSWER, answer_class(&expected->answer));
}

bool gf_observer_init(gf_observer *observer, const gf_domain *domain, gf_error *error) {
    const gf_simulation *sim = domain->sim;
    *observer = (gf_observer){.domain = domain, .features = features_of(domain)};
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
    if (is_generic(observer->domain))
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

bool gf_shows_new_situation(const gf_tally *tally, const gf_observer *observer) {
    for (int i = 0; i < observer->feature_count; i++)
        for (int slot = observer->first_slot[i];
             !observer->features[i].hidden && slot < observer->first_slot[i + 1]; slot++)
            if (observer->noted[slot] && tally->hits[slot] == 0)
                return true;
    return false;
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
