#include "loop/source.h"

#include "input/moves.h"

static bool have_same_move(const gf_case *a, const gf_case *b, size_t index,
                           const gf_layout *layout) {
    const gf_case *lists[] = {gf_moves_of(layout, a), gf_moves_of(layout, b)};
    return index < lists[1]->part_count &&
           gf_case_equal(&lists[0]->parts[index], &lists[1]->parts[index]);
}

bool gf_draw_from_generator(gf_draw *draw, const gf_domain *domain, uint32_t seed,
                            gf_error *error) {
    GF_AUTO(gf_case) legal = {0};
    if (!domain->generator->make(domain->generator, &draw->c, seed, error))
        return false;
    gf_fit(&draw->c, domain); /* an engine's domain may be too narrow for it */
    gf_case_copy(&legal, &draw->c);
    if (!domain->layout.moves || !gf_make_legal(&legal, domain, NULL))
        return true;
    /* If the reference has died of a move, the case ends there, and testing it shows that. */
    for (int64_t step = 1; domain->move_filter && !domain->move_filter->has_died &&
                           step <= gf_count_steps(domain, &draw->c);
         step++)
        if (!have_same_move(&draw->c, &legal, (size_t)step - 1, &domain->layout))
            return gf_fail(error, "the generator prints a bad case with seed %u: %s is not legal",
                           seed, gf_step_label(domain, &draw->c, step).s);
    return true;
}
