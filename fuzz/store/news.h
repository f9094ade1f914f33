/* How machines learn of each other's cases. Each writes numbered files that list what it added, and
 * looks for the next number of every other. A look costs one failed open per machine, plus what is
 * new; never a pass over what is stored. */
#ifndef GRIDFUZZ_NEWS_H
#define GRIDFUZZ_NEWS_H

#include "store/seeds.h"

/* Marks all present news as read, and returns the cursors. Call it before the pools are opened, so
 * that no case falls between the two. */
json_t *gf_news_cursors(const gf_ledger *ledger, gf_error *error);

bool gf_news_publish(gf_ledger *ledger, gf_seeds *seeds, size_t pool_count, gf_error *error);
bool gf_news_read(json_t *cursors, const gf_ledger *ledger, gf_seeds *seeds, size_t pool_count,
                  gf_error *error);

#endif
