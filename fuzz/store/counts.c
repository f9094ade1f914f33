#include "store/counts.h"

json_t *gf_situations_json(const gf_tally *tally, const gf_observer *observer,
                           const json_t *earlier) {
    json_t *situations = json_object();
    for (int i = 0; i < observer->feature_count; i++) {
        const gf_feature *feature = &observer->features[i];
        for (int value = feature->min; value <= feature->max && !feature->hidden; value++) {
            gf_label label = gf_feature_label(feature, value);
            gf_json_add_count(gf_json_object_at(situations, feature->name), label.s,
                              (int64_t)tally->hits[observer->first_slot[i] + value - feature->min] +
                                  gf_json_count(json_object_get(earlier, feature->name), label.s));
        }
    }
    return situations;
}

void gf_count_situations(int *reached, int *all, const json_t *situations) {
    const char *name = NULL;
    const char *label = NULL;
    json_t *values = NULL;
    json_t *hits = NULL;
    json_object_foreach((json_t *)situations, name, values) {
        json_object_foreach(values, label, hits) {
            *reached += json_integer_value(hits) > 0;
            ++*all;
        }
    }
}

void gf_situation_table(gf_text *out, const json_t *situations) {
    const char *name = NULL;
    json_t *values = NULL;
    json_object_foreach((json_t *)situations, name, values) {
        gf_text missed = {0};
        size_t reached = 0;
        for (void *at = json_object_iter(values); at; at = json_object_iter_next(values, at)) {
            if (json_integer_value(json_object_iter_value(at)) > 0)
                reached++;
            else
                gf_text_printf(&missed, "%s%s",
                               missed.size ? "; " : "   missed: ", json_object_iter_key(at));
        }
        gf_text_printf(out, "  %-36s %2zu of %2zu%s\n", name, reached, json_object_size(values),
                       gf_string(&missed));
        gf_text_free(&missed);
    }
}

static const json_t *opening_target(const json_t *opening, const gf_seeds *seeds) {
    return json_object_get(json_object_get(opening, "targets"), seeds->target.s);
}

void gf_enter_role(gf_ledger *ledger, const json_t *opening, const gf_role *role) {
    gf_path name = gf_pathf("%s %s", role->engine->name, role->build);
    const json_t *earlier =
        json_object_get(json_object_get(opening_target(opening, role->seeds), "workers"), name.s);
    if (role->cases == 0 && !earlier)
        return;
    json_object_set_new(
        gf_json_object_at(gf_ledger_target(ledger, role->seeds->target.s), "workers"), name.s,
        json_pack("{ss ss sI sI sf}", "engine", role->engine->name, "build", role->build, "cases",
                  (json_int_t)(gf_json_count(earlier, "cases") + role->cases), "restarts",
                  (json_int_t)(gf_json_count(earlier, "restarts") + role->restarts), "cpu_seconds",
                  gf_json_number(earlier, "cpu_seconds") + role->cpu_seconds));
}

const json_t *gf_enter_target(gf_ledger *ledger, const json_t *opening, const gf_setup *setup,
                              const gf_seeds *seeds, const gf_tally *tally) {
    const json_t *earlier = opening_target(opening, seeds);
    json_t *target = gf_ledger_target(ledger, seeds->target.s);
    json_object_update_new(
        target,
        json_pack(
            "{ss so sI sI so}", "sim", setup->sim->name, "subject",
            gf_json_string(gf_code_name(&setup->subject)), "corpus", (json_int_t)seeds->names.count,
            "imported", (json_int_t)(gf_json_count(earlier, "imported") + seeds->imported),
            "situations",
            gf_situations_json(tally, &seeds->observer, json_object_get(earlier, "situations"))));
    return json_object_get(target, "situations");
}
