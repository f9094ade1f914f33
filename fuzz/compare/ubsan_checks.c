#include "compare/ubsan_checks.h"

#include "compare/failure.h"
#include "support/files.h"

#include <ctype.h>
#include <fnmatch.h>

static const struct {
    const char *report, *check;
} checks[] = {{"shift exponent *", "shift"},
              {"left shift of *", "shift"},
              {"signed integer overflow*", "signed-integer-overflow"},
              {"negation of *", "signed-integer-overflow"},
              {"*misaligned address*", "alignment"},
              {"index * out of bounds for type*", "bounds"},
              {"* is outside the range of representable*", "float-cast-overflow"},
              {"passing zero to *", "builtin"},
              {"null pointer passed as argument*", "nonnull-attribute"},
              {"applying * offset *", "pointer-overflow"},
              {"pointer index expression *", "pointer-overflow"},
              {"* of unsigned offset *", "pointer-overflow"},
              {"variable length array bound*", "vla-bound"},
              {"*not a valid value for type '*[bB]ool'*", "bool"},
              {"*not a valid value for type*", "enum"}};

bool gf_is_ubsan_check(const char *check) {
    for (size_t i = 0; i < GF_COUNT(checks); i++)
        if (strcmp(checks[i].check, check) == 0)
            return true;
    return false;
}

/* It reads "[at step 3, ]REPORT in FUNCTION (FILE:LINE:COLUMN)". */
bool gf_find_ubsan_check(gf_name *check, gf_name *file, const char *summary) {
    const char *place = strrchr(summary, '(');
    const char *report = gf_without_step(summary);
    for (size_t i = 0; place && strchr(place, ':') && i < GF_COUNT(checks); i++) {
        if (fnmatch(checks[i].report, report, 0) == 0) {
            *check = gf_namef("%s", checks[i].check);
            *file = gf_namef("%.*s", (int)strcspn(place + 1, ":"), place + 1);
            return true;
        }
    }
    return false;
}

gf_name gf_function_of_report(const char *summary) {
    const char *place = strrchr(summary, '(');
    const char *end = place && place > summary ? place - 1 : summary;
    const char *start = end;
    while (start > summary && (isalnum((unsigned char)start[-1]) || start[-1] == '_'))
        start--;
    bool is_plain = start > summary && strchr(" :", start[-1]);
    return gf_namef("%.*s", is_plain ? (int)(end - start) : 0, start);
}

gf_text gf_rule_of_check(const char *check, const char *summary, const char *file) {
    return gf_textf("%s in %s of %s", check, gf_function_of_report(summary).s, gf_base_name(file));
}
