#include "store/counts.h"

#include "input/reach.h"

static struct gf_situation_count *find(const gf_situation_counts *counts, const char *group,
                                       const char *label) {
    for (size_t i = 0; counts && i < counts->count; i++)
        if (strcmp(counts->items[i].label, label) == 0 && !strcmp(counts->items[i].group, group))
            return &counts->items[i];
    return NULL;
}

void gf_count_situation(gf_situation_counts *counts, const char *group, const char *label,
                        int64_t cases) {
    struct gf_situation_count *known = find(counts, group, label);
    if (known) {
        known->cases += cases;
        return;
    }
    size_t place = counts->count;
    for (size_t i = 0; i < counts->count; i++)
        if (strcmp(counts->items[i].group, group) == 0)
            place = i + 1;
    struct gf_situation_count *last = GF_APPEND(counts->items, counts->count);
    struct gf_situation_count *added = &counts->items[place];
    memmove(added + 1, added, (size_t)(last - added) * sizeof *added);
    *added = (struct gf_situation_count){gf_strdup(group), gf_strdup(label), cases};
}

gf_situation_counts gf_situation_counts_of(const gf_tally *tally, const gf_observer *observer,
                                           const gf_situation_counts *earlier) {
    gf_situation_counts counts = {0};
    for (int i = 0; i < observer->feature_count; i++) {
        const gf_feature *group = &observer->features[i];
        for (int value = group->min; value <= group->max && !group->hidden; value++) {
            gf_label label = gf_feature_label(group, value);
            const struct gf_situation_count *before = find(earlier, group->name, label.s);
            uint64_t hits = tally->hits[observer->first_slot[i] + value - group->min];
            int64_t cases = (int64_t)hits + (before ? before->cases : 0);
            if (cases > 0 || gf_can_show(observer, i, value))
                gf_count_situation(&counts, group->name, label.s, cases);
        }
    }
    return counts;
}

size_t gf_situations_reached(const gf_situation_counts *counts) {
    size_t reached = 0;
    for (size_t i = 0; i < counts->count; i++)
        reached += counts->items[i].cases > 0;
    return reached;
}

void gf_situation_counts_free(gf_situation_counts *counts) {
    for (size_t i = 0; i < counts->count; i++) {
        free(counts->items[i].group);
        free(counts->items[i].label);
    }
    free(counts->items);
    *counts = (gf_situation_counts){0};
}

void gf_add_worker_counts(gf_target_counts *target, const gf_worker_counts *more) {
    for (size_t i = 0; i < target->worker_count; i++) {
        gf_worker_counts *sum = &target->workers[i];
        if (strcmp(sum->engine.s, more->engine.s) == 0 && !strcmp(sum->build.s, more->build.s)) {
            sum->cases += more->cases;
            sum->restarts += more->restarts;
            sum->cpu_seconds += more->cpu_seconds;
            return;
        }
    }
    *GF_APPEND(target->workers, target->worker_count) = *more;
}

int64_t gf_target_cases(const gf_target_counts *target) {
    int64_t cases = 0;
    for (size_t i = 0; i < target->worker_count; i++)
        cases += target->workers[i].cases;
    return cases;
}

gf_target_counts *gf_target_named(gf_targets *targets, const char *name) {
    for (size_t i = 0; i < targets->count; i++)
        if (strcmp(targets->items[i].name.s, name) == 0)
            return &targets->items[i];
    gf_target_counts *target = GF_APPEND(targets->items, targets->count);
    target->name = gf_namef("%s", name);
    return target;
}

/* Machines share a corpus, so its size is the largest that any has seen. */
void gf_add_target_counts(gf_targets *targets, const gf_target_counts *more) {
    gf_target_counts *sum = gf_target_named(targets, more->name.s);
    sum->sim = more->sim;
    sum->subject = more->subject;
    sum->corpus = gf_max(sum->corpus, more->corpus);
    sum->imported += more->imported;
    for (size_t i = 0; i < more->situations.count; i++) {
        const struct gf_situation_count *each = &more->situations.items[i];
        gf_count_situation(&sum->situations, each->group, each->label, each->cases);
    }
    for (size_t i = 0; i < more->worker_count; i++)
        gf_add_worker_counts(sum, &more->workers[i]);
}

void gf_targets_free(gf_targets *targets) {
    for (size_t i = 0; i < targets->count; i++) {
        gf_situation_counts_free(&targets->items[i].situations);
        free(targets->items[i].workers);
    }
    free(targets->items);
    *targets = (gf_targets){0};
}
