/* The findings that a user has set aside, and what each of them covers. */
#ifndef GRIDFUZZ_IGNORE_RULES_H
#define GRIDFUZZ_IGNORE_RULES_H

#include "compare/ubsan_checks.h"
#include "support/base.h"

/* A report of UBSan's goes by its check, its file and its function, as one macro gives many. That
 * check is turned off there in a build by clang. Any other failure goes by its signature. What does
 * not apply is "". */
typedef struct {
    char *finding, *sim, *summary, *reason;
    char *signature;
    char *check, *file;
    gf_list cases; /* see gf_is_ignored_by_case */
} gf_ignore_rule;

typedef struct {
    gf_ignore_rule *items;
    size_t count;
} gf_ignore_rules;

void gf_ignore_rules_free(gf_ignore_rules *rules);

/* What goes untested, in words. */
gf_text gf_scope_of_rule(const gf_ignore_rule *rule);

#endif
