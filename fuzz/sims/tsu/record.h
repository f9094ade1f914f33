/* What the reference and the core each record of a turn, so that every call is compared. */
#ifndef GRIDFUZZ_SIMS_TSU_RECORD_H
#define GRIDFUZZ_SIMS_TSU_RECORD_H

#include "tsu.h"

/* What to ask of the field after a turn, which is 0 for the start. The case's text has no room for
 * these, so they go round with the turns. */
typedef struct {
    int axis, child, most;
    bool clears_hidden_garbage;
} tsu_questions;

tsu_questions tsu_questions_after(const gf_case *c, size_t turn);

/* `placements` has a byte of columns for each rotation. It adds the turn's line to the answer. */
void tsu_record_turn(gf_outcome *outcome, size_t turn, const tsu_field *f, tsu_chain chain,
                     uint32_t placements, bool is_dead);
/* One line for a child or a trial. `move` is three small numbers that say which. */
void tsu_list_result(gf_text *list, const int move[3], const tsu_field *f, tsu_chain chain);
/* Records the list as a step, and frees it. */
void tsu_record_list(gf_outcome *outcome, size_t turn, const char *call, gf_text *list);
void tsu_add_field(gf_text *text, const tsu_field *f);

#endif
