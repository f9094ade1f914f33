#include "loop/case_log.h"

#include "input/moves.h"

#include <string.h>

typedef struct {
    gf_log_note note;
    gf_packed_case packed;
    size_t size; /* in words, of what follows */
} entry;

enum { ENTRY_WORDS = sizeof(entry) / sizeof(int64_t) };

size_t gf_case_log_size(const gf_domain *domain) {
    size_t words = GF_WORDS_OF_A_FULL_LOG + ENTRY_WORDS + gf_most_packed_words(domain);
    return sizeof(gf_case_log) + words * sizeof(int64_t);
}

void gf_log_case(gf_case_log *log, const gf_current_input *current, const gf_domain *domain,
                 gf_log_note note) {
    gf_packed_case packed = current->packed;
    entry *next = (entry *)&log->words[log->used];
    *next = (entry){note, packed,
                    packed.word_count + packed.move_count * gf_move_width(&domain->layout)};
    memcpy(next + 1, current->words, next->size * sizeof(int64_t));
    log->used += ENTRY_WORDS + next->size;
    log->count++;
    log->has_huge_case = next->size >= GF_WORDS_OF_A_FULL_LOG / 4;
}

bool gf_next_logged_case(gf_case *c, gf_log_note *note, size_t *at, const gf_case_log *log,
                         const gf_domain *domain) {
    if (*at >= gf_shorter(log->used, GF_WORDS_OF_A_FULL_LOG))
        return false;
    const entry *next = (const entry *)&log->words[*at];
    size_t size = gf_shorter(next->size, gf_most_packed_words(domain));
    gf_unpack_case(c, next->packed, (const int64_t *)(next + 1), size, domain);
    *note = next->note;
    *at += ENTRY_WORDS + size;
    return true;
}
