#include "input/small_cases.h"

#include "input/codec.h"
#include "input/generate.h"
#include "input/moves.h"

#include <stdatomic.h>

enum { LARGEST_SIZE = 4096, PROBES = 32 };
/* Effort is counted in cells that are walked. Asking a model costs as much as this many. */
enum {
    EFFORT_OF_A_WALK = 8,
    EFFORT_OF_A_QUESTION = 1000,
    EFFORT_FOR_A_CASE = 200,
    LEAST_EFFORT = 200000
};

typedef struct {
    gf_small_cases *list;
    const gf_domain *domain;
    int64_t count; /* with those that the list does not own to yet */
    int64_t effort_left;
    gf_case c;
    gf_text text;
} lister;

static void lister_free(lister *l) {
    gf_case_free(&l->c);
    gf_text_free(&l->text);
}

static bool has_filtered_moves(const gf_domain *domain) {
    return domain->layout.moves && domain->move_filter;
}

static bool walk_once(lister *l, gf_odometer *odometer) {
    gf_walk walk = {.odometer = odometer};
    odometer->used = 0;
    odometer->size = 0;
    odometer->ways = 1;
    bool fits = gf_walk_case(&walk, l->domain, &l->c, GF_ENUMERATE);
    l->effort_left -= EFFORT_OF_A_WALK + odometer->size;
    return fits;
}

/* By Knuth's estimate: on average, a random walk's ways are the number of cases. */
static bool are_far_too_many(lister *l, int64_t room, int64_t most) {
    enum { MARGIN = 1000 };
    gf_rng rng = {0};
    GF_AUTO(gf_odometer) probe = {.room = room, .rng = &rng};
    double sum = 0;
    for (int i = 0; i < PROBES; i++)
        if (walk_once(l, &probe) && !has_filtered_moves(l->domain) && gf_contains(l->domain, &l->c))
            sum += probe.ways;
    return sum / PROBES > MARGIN * (double)most || (room == LARGEST_SIZE && probe.next_room > 0);
}

/* Where the moves are the last choices, the games that go on after an illegal one are passed over.
 */
static bool is_legal(lister *l, gf_odometer *odometer) {
    const gf_layout *layout = &l->domain->layout;
    gf_move_filter *filter = l->domain->move_filter;
    if (!filter)
        return true;
    int64_t steps = gf_count_steps(l->domain, &l->c);
    int64_t legal = filter->count_legal_moves(filter, &l->c);
    l->effort_left -= EFFORT_OF_A_QUESTION;
    if (legal < steps && layout->moves && !layout->sections[layout->moves].next)
        odometer->used -= (size_t)(steps - legal - 1) * gf_move_width(layout);
    return layout->moves ? legal == steps : legal >= 0;
}

static bool append(lister *l) {
    gf_small_cases *list = l->list;
    size_t start = l->count > 0 ? list->ends[l->count - 1] : 0;
    gf_encode(&l->text, l->domain, &l->c);
    if (l->count == GF_MOST_SMALL_CASES || l->text.size > sizeof list->texts - start)
        return false;
    memcpy(list->texts + start, l->text.data, l->text.size);
    list->ends[l->count++] = (uint32_t)(start + l->text.size);
    return true;
}

/* Adds the cases above the sizes that are listed, up to `*room`. That becomes the next size that a
 * case may have, or 0. Returns false if they are too many. */
static bool add_up_to(lister *l, int64_t *room, int64_t most) {
    gf_small_cases *list = l->list;
    int64_t listed = list->size_count > 0 ? list->sizes[list->size_count - 1].size : -1;
    GF_AUTO(gf_odometer) odometer = {.room = *room};
    l->count = list->count;
    if (are_far_too_many(l, *room, most))
        return false;
    do {
        bool is_new = walk_once(l, &odometer) && gf_contains(l->domain, &l->c) &&
                      is_legal(l, &odometer) && odometer.size > listed;
        if ((is_new && (l->count == most || !append(l))) || l->effort_left < 0)
            return false;
    } while (gf_turn_odometer(&odometer));
    *room = odometer.next_room;
    return true;
}

/* Returns true if there is no larger one. */
static bool add_smallest_sizes(lister *l, int64_t share) {
    gf_small_cases *list = l->list;
    l->effort_left = LEAST_EFFORT + EFFORT_FOR_A_CASE * share;
    for (int64_t room = 0; list->size_count < GF_MOST_SMALL_SIZES && room < LARGEST_SIZE;) {
        int64_t size = room;
        if (!add_up_to(l, &room, share))
            return false;
        list->sizes[list->size_count] = (struct gf_small_size){size, l->count};
        atomic_signal_fence(memory_order_release);
        list->size_count += l->count > list->count;
        list->count = l->count;
        if (room == 0)
            return true;
    }
    return false;
}

/* Only a model knows how many games there are, and asking it is slow. Their number is taken to grow
 * as it has with the last size, but ever less. */
static bool may_be_few_games(lister *l, int64_t budget) {
    enum { GAMES = 16, USUAL_GROWTH = 4 };
    const gf_small_cases *list = l->list;
    const struct gf_small_size *end = list->sizes + list->size_count;
    double count = (double)gf_max(1, list->count);
    double growth = list->size_count > 1 ? count / (double)end[-2].count : USUAL_GROWTH;
    int64_t longest = 0;
    for (int i = 0; i < GAMES; i++) {
        gf_rng rng = gf_rng_of(0, (uint64_t)i);
        gf_generate_at(&l->c, &rng, l->domain, GF_FULL_SCALE);
        if (gf_make_legal(&l->c, l->domain, &rng))
            longest =
                gf_max(longest, gf_case_size(&l->c) - l->domain->layout.sections[0].part_count);
    }
    for (int64_t size = list->size_count > 0 ? end[-1].size : 0;
         size + 2 <= longest && count <= (double)budget; size += 2)
        count *= growth;
    return count <= (double)budget;
}

static bool add_all(lister *l, int64_t budget) {
    enum { QUESTIONS_FOR_A_GAME = 64 };
    bool is_game = has_filtered_moves(l->domain);
    int64_t room = LARGEST_SIZE;
    if (is_game && !may_be_few_games(l, budget))
        return false;
    l->effort_left =
        16 * LEAST_EFFORT +
        budget * (is_game ? QUESTIONS_FOR_A_GAME * EFFORT_OF_A_QUESTION : EFFORT_FOR_A_CASE);
    l->effort_left += l->domain->move_filter ? budget * EFFORT_OF_A_QUESTION : 0;
    return add_up_to(l, &room, budget) && room == 0;
}

/* Returns false if it has left all as they were. */
static bool keep_few_values(gf_domain *domain) {
    bool has_changed = false;
    for (int id = 0; id < domain->layout.variable_count; id++) {
        const gf_variable *v = &domain->layout.variables[id];
        gf_range *range = &domain->limits[id];
        if (v->is_size || v->is_real || v->words ||
            (uint64_t)range->max - (uint64_t)range->min < GF_FEW_VALUES)
            continue;
        range->max = range->min + GF_FEW_VALUES - 1;
        has_changed = true;
    }
    return has_changed;
}

void gf_list_small_cases(gf_small_cases *list, const gf_domain *domain, int64_t budget,
                         int64_t share) {
    GF_AUTO(lister) l = {list, domain, .count = 0};
    if (add_smallest_sizes(&l, share) || add_all(&l, budget)) {
        list->count = l.count;
        atomic_signal_fence(memory_order_release);
        list->is_complete = l.count > 0;
        return;
    }
    gf_domain *narrow = gf_alloc(sizeof *narrow);
    *narrow = *domain;
    l.domain = narrow;
    if (list->count == 0 && keep_few_values(narrow)) {
        list->has_few_values = true;
        add_smallest_sizes(&l, share);
    }
    free(narrow);
}
