#include "store/counts_json.h"

json_t *gf_situations_to_json(const gf_situation_counts *counts) {
    json_t *json = json_object();
    for (size_t i = 0; i < counts->count; i++)
        json_object_set_new(gf_json_object_at(json, counts->items[i].group), counts->items[i].label,
                            json_integer(counts->items[i].cases));
    return json;
}

static void situations_from_json(gf_situation_counts *counts, json_t *json) {
    const char *group = NULL;
    const char *label = NULL;
    json_t *labels = NULL;
    json_t *cases = NULL;
    json_object_foreach(json, group, labels) {
        json_object_foreach(labels, label, cases) {
            gf_count_situation(counts, group, label, json_integer_value(cases));
        }
    }
}

json_t *gf_worker_to_json(const gf_worker_counts *worker) {
    return json_pack("{ss ss sI sI sf}", "engine", worker->engine.s, "build", worker->build.s,
                     "cases", (json_int_t)worker->cases, "restarts", (json_int_t)worker->restarts,
                     "cpu_seconds", worker->cpu_seconds);
}

static gf_worker_counts worker_from_json(const json_t *json) {
    return (gf_worker_counts){gf_json_name(json, "engine"), gf_json_name(json, "build"),
                              gf_json_count(json, "cases"), gf_json_count(json, "restarts"),
                              gf_json_number(json, "cpu_seconds")};
}

static json_t *target_to_json(const gf_target_counts *target) {
    json_t *workers = json_object();
    for (size_t i = 0; i < target->worker_count; i++) {
        const gf_worker_counts *worker = &target->workers[i];
        json_object_set_new(workers, gf_namef("%s %s", worker->engine.s, worker->build.s).s,
                            gf_worker_to_json(worker));
    }
    return json_pack("{ss so sI sI so so}", "sim", target->sim.s, "subject",
                     gf_json_string(target->subject.s), "corpus", (json_int_t)target->corpus,
                     "imported", (json_int_t)target->imported, "situations",
                     gf_situations_to_json(&target->situations), "workers", workers);
}

json_t *gf_targets_to_json(const gf_targets *targets) {
    json_t *json = json_object();
    for (size_t i = 0; i < targets->count; i++)
        json_object_set_new(json, targets->items[i].name.s, target_to_json(&targets->items[i]));
    return json;
}

void gf_targets_from_json(gf_targets *targets, json_t *json) {
    const char *name = NULL;
    const char *role = NULL;
    json_t *stored = NULL;
    json_t *worker = NULL;
    json_object_foreach(json, name, stored) {
        gf_target_counts *target = gf_target_named(targets, name);
        target->sim = gf_json_name(stored, "sim");
        target->subject = gf_json_name(stored, "subject");
        target->corpus = gf_json_count(stored, "corpus");
        target->imported = gf_json_count(stored, "imported");
        situations_from_json(&target->situations, json_object_get(stored, "situations"));
        json_object_foreach(json_object_get(stored, "workers"), role, worker) {
            gf_worker_counts counts = worker_from_json(worker);
            gf_add_worker_counts(target, &counts);
        }
    }
}
