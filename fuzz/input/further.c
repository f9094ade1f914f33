/* Changes for a case that holds a record. Most mutations would lose what it has reached. */
#include "input/generate.h"

#include "input/grid.h"
#include "input/instances.h"
#include "input/moves.h"
#include "input/values.h"

/* Mostly 0 to 3, and now and then any number up to `most`. */
static int64_t a_few(gf_rng *rng, int64_t most) {
    int reach = gf_one_in(rng, 6) ? (int)gf_min(most, INT16_MAX) : gf_one_in(rng, 3) ? 12 : 3;
    return gf_min(most, gf_between(rng, 0, reach));
}

/* The new moves repeat the last few, or are drawn from the earlier ones, or are any. */
static void add_moves(gf_case *list, size_t first, gf_rng *rng, const gf_domain *domain) {
    const gf_section *line = gf_move_line(&domain->layout);
    int way = first > 0 ? gf_below(rng, 4) : 3;
    size_t period = (size_t)gf_between(rng, 1, (int)gf_shorter(first, gf_one_in(rng, 2) ? 4 : 16));
    for (size_t i = first; i < list->part_count; i++) {
        int64_t *move = list->parts[i].header;
        if (way < 2)
            gf_case_copy(&list->parts[i],
                         &list->parts[way == 0 ? i - period : (size_t)gf_below(rng, (int)first)]);
        for (int k = 0; way >= 2 && k < line->variable_count; k++) {
            const gf_range *range = &domain->limits[line->first_variable + k];
            move[k] = range->max - range->min < INT16_MAX
                          ? range->min + gf_below(rng, (int)(range->max - range->min) + 1)
                          : gf_draw_value_of(rng, domain, line->first_variable + k, GF_FULL_SCALE);
        }
    }
}

/* The game goes on in another way from its record, or from a little before that. */
static void play_on(gf_case *c, gf_rng *rng, const gf_domain *domain, int64_t step) {
    const gf_layout *layout = &domain->layout;
    const gf_section *repeat = &layout->sections[layout->moves];
    gf_case *list = gf_moves_of(layout, c);
    int64_t kept = step > 0 ? gf_min(step, (int64_t)list->part_count) : (int64_t)list->part_count;
    int64_t most = layout->terms[repeat->count].max;
    kept -= a_few(rng, kept);
    if (most - kept < 4 && kept > 1) { /* there is room only once earlier moves have gone */
        int64_t dropped = gf_between(rng, 1, (int)kept / 2);
        gf_case_remove_parts(list,
                             gf_one_in(rng, 2) ? 0 : (size_t)gf_below(rng, (int)(kept - dropped)),
                             (size_t)dropped);
        kept -= dropped;
    }
    int64_t count = gf_min(most, kept + (gf_one_in(rng, 2) ? 16 : 32 + kept));
    gf_case_set_parts(list, (size_t)count);
    add_moves(list, (size_t)kept, rng, domain);
    if (!repeat->until)
        gf_set_size(c, layout, repeat, gf_variable_of(layout, repeat->count), count);
}

/* What has added to a count once may do so again, for as long as a game can be. */
static void repeat_a_stretch(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    const gf_layout *layout = &domain->layout;
    const gf_section *repeat = &layout->sections[layout->moves];
    gf_case *list = gf_moves_of(layout, c);
    int end = gf_between(rng, 1, gf_between(rng, 1, (int)list->part_count));
    int period = gf_between(rng, 1, (int)gf_min(end, gf_one_in(rng, 2) ? 4 : 16));
    int64_t count = gf_min(layout->terms[repeat->count].max, 4 * (int64_t)list->part_count + 256);
    gf_case_set_parts(list, (size_t)count);
    for (int64_t i = end; i < count; i++)
        gf_case_copy(&list->parts[i], &list->parts[i - period]);
    if (!repeat->until)
        gf_set_size(c, layout, repeat, gf_variable_of(layout, repeat->count), count);
}

void gf_take_further(gf_case *c, gf_rng *rng, const gf_domain *domain, int64_t step) {
    const gf_layout *layout = &domain->layout;
    gf_instance grid;
    if (layout->moves && !gf_one_in(rng, layout->grid_count > 0 ? 2 : 4)) {
        if (gf_moves_of(layout, c)->part_count > 0 && gf_one_in(rng, 5))
            repeat_a_stretch(c, rng, domain);
        else
            play_on(c, rng, domain, step);
    } else if (layout->grid_count > 0 && !domain->sim->mutate && !domain->is_selective &&
               gf_one_in(rng, 2) &&
               gf_pick_instance(&grid, c, layout->grids[gf_below(rng, layout->grid_count)].section,
                                rng, domain)) {
        gf_extend_grid(&grid, rng);
    } else {
        gf_vary(c, rng, domain);
        return;
    }
    gf_fit(c, domain);
}
