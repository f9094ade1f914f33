/* An engine's inputs. One costs the engine more than a small case costs us, so each is followed by
 * many of its mutants, which go through no text. Those that show anything go back as suggestions.
 */
#ifndef GRIDFUZZ_ENGINE_SOURCE_H
#define GRIDFUZZ_ENGINE_SOURCE_H

#include "loop/death_odds.h"
#include "loop/engine_link.h"
#include "loop/source.h"

typedef struct {
    gf_source source; /* first, so that it leads back to the rest */
    gf_engine_link *link;
    gf_death_odds *odds;
    const gf_test *test;
    gf_case input;
    gf_case newest; /* to show anything; an engine may take minutes to get round to it */
    gf_text text;
    gf_rng rng;
    int64_t cases, mutants; /* in all, and of this input */
    double deadline;        /* for those */
    int64_t dull_inputs;    /* since a case last showed anything */
    double generator_is_due;
    bool has_neighbours, has_newest;
} gf_engine_source;

gf_engine_source gf_engine_source_of(gf_engine_link *link, gf_death_odds *odds, const gf_test *test,
                                     int64_t earlier_cases, uint64_t seed);
void gf_engine_source_free(gf_engine_source *source);

#endif
