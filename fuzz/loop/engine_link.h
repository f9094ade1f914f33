/* What an engine and its worker pass each other, in memory that they share. The engine runs no
 * tested code, so no crash costs it its corpus: it hands over an input, and waits for feedback. */
#ifndef GRIDFUZZ_ENGINE_LINK_H
#define GRIDFUZZ_ENGINE_LINK_H

#include "compare/feedback.h"
#include "runtime/protocol.h"

#include <semaphore.h>
#include <stdatomic.h>

typedef struct {
    size_t longest_text;
    bool compares; /* the engine goes by comparisons, and solves them with many inputs of its own */
    sem_t input_given, input_done;
    _Atomic bool is_closed;
    bool is_answering;
    size_t input_size;
    _Atomic size_t suggestion_size; /* of a case that is to be the engine's next mutant, or 0 */
    gf_feedback feedback;
    gf_comparisons comparisons;
    char texts[]; /* the input, and the suggestion */
} gf_engine_link;

size_t gf_engine_link_size(size_t longest_text);

/* In zeroed memory of that size. */
gf_engine_link *gf_open_engine_link(void *memory, size_t longest_text, bool compares);

/* The worker ends before its next case. */
void gf_close_engine_link(gf_engine_link *link);

/* The engine's side. The link that its environment names, or NULL. */
gf_engine_link *gf_find_engine_link(void);
void gf_hand_over_input(gf_engine_link *link, const void *data, size_t size);

/* The worker's side. It answers the last input first, and returns false once the link is closed. */
bool gf_await_input(gf_span *input, gf_engine_link *link);

/* One is dropped if the last has not been taken. */
void gf_suggest(gf_engine_link *link, const gf_text *text);
bool gf_take_suggestion(gf_text *text, gf_engine_link *link);

#endif
