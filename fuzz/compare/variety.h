/* Whether a model's views vary. Views that never do would agree whatever the engines did. */
#ifndef GRIDFUZZ_VARIETY_H
#define GRIDFUZZ_VARIETY_H

#include "compare/views.h"
#include "input/domain.h"

enum { GF_WATCHED_ITEMS = 64, GF_CASE_BITS = 1 << 14, GF_SHORT_GAME = 2 };

/* It holds no pointer, so that processes can share it. All zeros is ready for use. */
typedef struct {
    struct gf_watched_item {
        char name[sizeof(gf_item){0}.name];
        uint64_t look; /* a hash of what it showed first */
        bool is_seen, varies;
        bool may_stay;         /* as the input of a call mostly does */
    } items[GF_WATCHED_ITEMS]; /* by their place in a view; the last stands for all later ones */
    int count, constant_count;
    bool has_steps, has_changed_in_a_step;
    int64_t games, short_games;        /* where the limits allow far longer ones */
    uint64_t cases[GF_CASE_BITS / 64]; /* a bit for each hash, while the views show nothing */
} gf_variety;

/* It costs next to nothing once every item has varied. Where cases take steps, the start's view
 * does not count, since it may only repeat the case. */
void gf_note_views(gf_variety *variety, gf_span views, const gf_case *c, const gf_domain *domain);
void gf_merge_variety(gf_variety *into, const gf_variety *from);

/* Why the views have shown nothing, or NULL. */
const char *gf_why_nothing_shows(const gf_variety *variety);
/* Of those that ran while nothing showed. It may be a few short. */
int gf_count_different_cases(const gf_variety *variety);

#endif
