#include "executors/ignore_rules.h"

#include "compare/failure.h"
#include "compare/signature.h"

gf_text gf_scope_of_rule(const gf_ignore_rule *rule) {
    if (*rule->check)
        return gf_textf("UBSan's check '%s', in the function '%s' of %s", rule->check,
                        gf_function_of_report(rule->summary).s, rule->file);
    if (gf_is_ignored_by_case(rule->signature, rule->summary))
        return gf_textf("%s, on its %zu known case%s alone", rule->signature, rule->cases.count,
                        gf_plural(rule->cases.count));
    return gf_textf("every %s", rule->signature);
}

void gf_ignore_rules_free(gf_ignore_rules *rules) {
    for (gf_ignore_rule *rule = rules->items; rule && rule < rules->items + rules->count; rule++) {
        char *strings[] = {rule->finding,   rule->sim,   rule->summary, rule->reason,
                           rule->signature, rule->check, rule->file};
        for (size_t i = 0; i < GF_COUNT(strings); i++)
            free(strings[i]);
        gf_list_free(&rule->cases);
    }
    free(rules->items);
    *rules = (gf_ignore_rules){0};
}
