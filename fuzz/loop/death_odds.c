#include "loop/death_odds.h"

enum { DEATHS_TO_GO_BY = 16, RUNS_TO_GO_BY = 4, TRY_ANYWAY_ODDS = 32 };

/* Returns how many values the case has outside of repeats. */
static int find_places(size_t places[GF_MAX_NAMES], const gf_case *c, const gf_layout *layout) {
    int count = 0;
    for (int id = 0; id < layout->variable_count; id++) {
        if (layout->sections[layout->variables[id].section].parent != 0)
            continue;
        int64_t key[] = {id, *gf_value_in(c, layout, id)};
        places[count++] = gf_hash(key, sizeof key) % GF_COUNTED_VALUES;
    }
    return count;
}

bool gf_is_best_avoided(gf_death_odds *odds, const gf_case *c, const gf_domain *domain,
                        gf_rng *rng) {
    size_t places[GF_MAX_NAMES];
    int count = odds->deaths < DEATHS_TO_GO_BY ? 0 : find_places(places, c, &domain->layout);
    bool is_deadly = false;
    for (int i = 0; i < count; i++) {
        uint32_t runs = odds->values[places[i]].runs;
        is_deadly |= runs >= RUNS_TO_GO_BY && odds->values[places[i]].survivals < runs / 2;
    }
    if (is_deadly && !gf_one_in(rng, TRY_ANYWAY_ODDS))
        return true;
    for (int i = 0; i < count; i++)
        odds->values[places[i]].runs++;
    return false;
}

void gf_note_survival(gf_death_odds *odds, const gf_case *c, const gf_domain *domain) {
    size_t places[GF_MAX_NAMES];
    int count = odds->deaths < DEATHS_TO_GO_BY ? 0 : find_places(places, c, &domain->layout);
    for (int i = 0; i < count; i++)
        odds->values[places[i]].survivals++;
}
