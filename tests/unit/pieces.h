/* Random descriptions, put together from pieces. */
#ifndef GRIDFUZZ_TESTS_PIECES_H
#define GRIDFUZZ_TESTS_PIECES_H

#include "support/base.h"

/* In these, '@' is a number of the section's own, and '~' stands for a double quote. */
typedef struct {
    const char *section, *limits;
} piece;

static inline void add_filled(gf_text *text, const char *pattern, int number) {
    for (; *pattern; pattern++)
        if (*pattern == '@')
            gf_text_printf(text, "%d", number);
        else
            gf_text_printf(text, "%c", *pattern == '~' ? '"' : *pattern);
}

/* A comma goes before each section, and before each one's limits. */
static inline void add_pieces(gf_text *sections, gf_text *limits, gf_rng *rng, const piece *pieces,
                              int count, int most) {
    for (int i = gf_between(rng, 1, most); i > 0; i--) {
        const piece *chosen = &pieces[gf_below(rng, count)];
        gf_text_puts(sections, ", ");
        add_filled(sections, chosen->section, i);
        gf_text_puts(limits, *chosen->limits ? ", " : "");
        add_filled(limits, chosen->limits, i);
    }
}

#endif
