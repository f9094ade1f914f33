#include "subjects/subject_set.h"

#include "input/registry.h"

static void add_subject(gf_arena *arena, gf_subject subject) {
    size_t index = arena->match.subject_count;
    if (index == GF_MAX_SUBJECTS)
        return;
    arena->subjects[index] = subject;
    arena->match.subjects[arena->match.subject_count++] = &arena->subjects[index];
    if (!gf_list_has(&arena->ran, subject.name))
        gf_list_add(&arena->ran, subject.name);
}

static bool add_implementations(gf_arena *arena, gf_error *error) {
    const gf_simulation *sim = arena->setup->sim;
    gf_probe *last = NULL;
    for (size_t i = 0; i < GF_COUNT(gf_builds); i++) {
        arena->probes[i] = (gf_probe){
            .sim = sim, .build = gf_builds[i], .timeout = arena->setup->allowance.seconds};
        if (gf_exists(gf_probe_path(gf_builds[i]).s)) {
            gf_list_add(&arena->builds, gf_builds[i]);
            last = &arena->probes[i];
        }
    }
    if (!last)
        return gf_fail(error, "%s: is missing; build or install gridfuzz again",
                       gf_probe_path("optimized").s);
    arena->reference = gf_probe_subject(last, "reference");
    for (const gf_implementation *each = sim->implementations; each && each->name; each++) {
        if (!gf_runs_here(each))
            gf_list_add(&arena->not_run, each->name);
        for (size_t i = 0; i < GF_COUNT(gf_builds) && gf_runs_here(each); i++)
            if (gf_list_has(&arena->builds, gf_builds[i]))
                add_subject(arena, gf_probe_subject(&arena->probes[i], each->name));
    }
    return true;
}

static bool fill(gf_arena *arena, gf_error *error) {
    const gf_setup *setup = arena->setup;
    if (!gf_setup_domain(&arena->domain, setup, error))
        return false;
    arena->match = (gf_match){.domain = &arena->domain, .reference = &arena->reference};
    arena->reference = gf_local_subject("reference", setup->sim->reference);
    if (setup->subject.kind != GF_OWN)
        add_subject(arena, gf_program_subject(&arena->subject_program, &setup->subject,
                                              &arena->domain, setup->allowance));
    else if (setup->sim->implementations && !add_implementations(arena, error))
        return false;
    if (setup->reference.kind != GF_OWN) {
        arena->reference = gf_program_subject(&arena->reference_program, &setup->reference,
                                              &arena->domain, setup->allowance);
        arena->reference.name = "reference";
    }
    /* A program that agrees with the reference has the reference's properties. */
    arena->match.properties = gf_tests_own_code(setup) ? GF_ALL_PROPERTIES : GF_NO_PROPERTIES;
    return true;
}

gf_arena *gf_arena_open(const gf_setup *setup, gf_error *error) {
    gf_arena *arena = gf_zalloc(sizeof *arena);
    arena->setup = setup;
    if (fill(arena, error))
        return arena;
    gf_arena_close(arena);
    return NULL;
}

void gf_arena_close(gf_arena *arena) {
    if (!arena)
        return;
    for (size_t i = 0; i < GF_COUNT(arena->probes); i++)
        gf_probe_close(&arena->probes[i]);
    gf_program_close(&arena->subject_program);
    gf_program_close(&arena->reference_program);
    gf_list_free(&arena->ran);
    gf_list_free(&arena->not_run);
    gf_list_free(&arena->builds);
    free(arena);
}

gf_match gf_arena_only(const gf_arena *arena, const char *name) {
    gf_match match = arena->match;
    match.subject_count = 0;
    for (size_t i = 0; i < arena->match.subject_count; i++)
        if (strcmp(arena->match.subjects[i]->name, name) == 0)
            match.subjects[match.subject_count++] = arena->match.subjects[i];
    return match;
}

bool gf_arena_admit(gf_arena *arena, const gf_case *c) {
    gf_error ignored;
    if (gf_contains(&arena->domain, c))
        return true;
    return gf_tests_own_code(arena->setup) && arena->setup->limits.size == 0 &&
           gf_file_domain(&arena->domain, arena->setup->sim, &ignored);
}
