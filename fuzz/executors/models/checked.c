#include "executors/models/checked.h"

#include "compare/remarks.h"
#include "compare/symmetry_check.h"
#include "description/description.h"
#include "executors/models/contract.h"

bool gf_are_views_checked(const gf_config *config) {
    gf_model_functions has = gf_functions_of(&config->subject);
    return has.show && (config->reference.is_model || has.undo || config->described->symmetries);
}

static bool was_tried(const gf_property_counts *properties, const char *name) {
    for (int i = 0; i < properties->count && i < (int)GF_COUNT(properties->items); i++)
        if (strcmp(properties->items[i].name, name) == 0)
            return true;
    return false;
}

static bool counts_any(const gf_config *config, const gf_property_counts *properties) {
    for (int i = 0; i < properties->count && i < (int)GF_COUNT(properties->items); i++) {
        GF_AUTO(gf_text)
        rule = gf_textf("property of %s: %s", gf_code_name(&config->subject),
                        properties->items[i].name);
        if (!gf_list_has(&config->ignored, rule.data))
            return true;
    }
    return false;
}

bool gf_has_checked_anything(const gf_config *config, const gf_property_counts *properties,
                             int64_t cases, gf_error *error) {
    enum { TELLING = 200 };
    const gf_code *subject = &config->subject;
    gf_model_functions has = gf_functions_of(subject);
    for (gf_symmetry how = 0; subject->is_model && cases > TELLING && how < GF_SYMMETRIES; how++)
        if (config->described->symmetries >> how & 1 &&
            !was_tried(properties, gf_symmetry_property(how).s))
            return gf_fail(error,
                           "%s: the %s could not be tried, as no grid was shown, or each turned "
                           "case was refused",
                           gf_code_name(subject), gf_symmetry_property(how).s);
    if (!subject->is_model || cases == 0 || counts_any(config, properties))
        return true;
    if (properties->count == 0 && gf_list_has(&subject->functions, "expect"))
        gf_remark(config->remarks.s, GF_WARNING "no call of gf_expect was reached");
    return has.show || (has.moves && config->reference.is_model) ||
           gf_fail(error,
                   "%s: has no view, and no property was tried that is not ignored, so the run "
                   "shows nothing",
                   gf_code_name(subject));
}
