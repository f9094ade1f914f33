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

/* A line of a list has five numbers and a field. The longest list is that of a probe. */
enum {
    LONGEST_NUMBER = sizeof "4294967295: ",
    LONGEST_LINE = 5 * LONGEST_NUMBER + TSU_COLUMNS * (TSU_ROWS + 2),
    MOST_RESULTS = TSU_COLOURS * TSU_COLUMNS,
};

/* The results of one call. Only `size` needs to start as zero. */
typedef struct {
    size_t size;
    char lines[MOST_RESULTS * LONGEST_LINE];
} tsu_list;

/* One line for a child or a trial. `move` is three small numbers that say which. */
void tsu_list_result(tsu_list *list, const int move[3], const tsu_field *f, tsu_chain chain);
void tsu_record_list(gf_outcome *outcome, size_t turn, const char *call, const tsu_list *list);
/* The turn again, as it goes if a pop clears garbage in the hidden row. */
void tsu_record_sega(gf_outcome *outcome, size_t turn, const tsu_field *f, tsu_chain chain);
void tsu_add_field(gf_text *text, const tsu_field *f);

#endif
