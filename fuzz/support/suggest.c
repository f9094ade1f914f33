#include "support/suggest.h"

#include <ctype.h>

enum { LONGEST = 40 };

/* Levenshtein distance, blind to letter case. */
static int distance(const char *a, const char *b) {
    int row[LONGEST + 1];
    int size = (int)strnlen(b, LONGEST);
    for (int j = 0; j <= size; j++)
        row[j] = j;
    for (; *a; a++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= size; j++) {
            int replaced =
                diagonal + (tolower((unsigned char)*a) != tolower((unsigned char)b[j - 1]));
            diagonal = row[j];
            row[j] = (int)gf_min(replaced, gf_min(row[j], row[j - 1]) + 1);
        }
    }
    return row[size];
}

bool gf_fail_unknown(gf_error *error, const char *what, const char *name, const gf_list *known) {
    const char *nearest = NULL;
    int least = 3;
    gf_text all = {0};
    for (size_t i = 0; i < known->count; i++) {
        bool begins = strlen(name) >= 3 && gf_starts_with(known->items[i], name);
        int apart = begins ? 1 : distance(name, known->items[i]);
        if (apart < least && apart < (int)strlen(name)) {
            least = apart;
            nearest = known->items[i];
        }
        gf_text_printf(&all, "%s%s", i ? ", " : "", known->items[i]);
    }
    if (nearest)
        gf_set_error(error, "unknown %s '%s'; did you mean '%s'?", what, name, nearest);
    else
        gf_set_error(error, "unknown %s '%s'; expected one of: %s", what, name,
                     all.size ? all.data : "(there are none)");
    gf_text_free(&all);
    return false;
}
