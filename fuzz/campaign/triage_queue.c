#include "campaign/triage_queue.h"

#include <sys/mman.h>

static const double first_allowance = 10, share_of_time = 0.015, usual_shrink_seconds = 60;

struct gf_hearing {
    gf_ruling ruling;
    gf_error error;
};

void gf_docket_open(gf_docket *docket, const char *dir) {
    memset(docket, 0, sizeof *docket);
    docket->dir = dir;
    docket->allowance = first_allowance;
    docket->shrink_seconds = usual_shrink_seconds;
    docket->hearing = gf_shared_memory(0, sizeof *docket->hearing);
}

void gf_docket_close(gf_docket *docket) {
    gf_process_stop(&docket->process);
    gf_text_free(&docket->current.suspect.input);
    while (docket->count > 0)
        gf_text_free(&docket->waiting[--docket->count].suspect.input);
    munmap(docket->hearing, sizeof *docket->hearing);
}

static uint32_t *hearings_of(gf_docket *docket, const gf_docket_entry *entry) {
    return &docket->hearings[entry->suspect.family % GF_DOCKET_FAMILIES];
}

/* How often its family has been heard, or will have been before its turn. */
static size_t familiarity(gf_docket *docket, size_t index) {
    size_t count = *hearings_of(docket, &docket->waiting[index]);
    for (size_t i = 0; i < index; i++)
        count += docket->waiting[i].suspect.family == docket->waiting[index].suspect.family;
    return count;
}

static gf_docket_entry take(gf_docket *docket, size_t index) {
    gf_docket_entry entry = docket->waiting[index];
    docket->count--;
    memmove(&docket->waiting[index], &docket->waiting[index + 1],
            (docket->count - index) * sizeof entry);
    return entry;
}

void gf_docket_add(gf_docket *docket, const gf_setup *setup, const gf_suspect *suspect) {
    if (docket->count == GF_DOCKET_SIZE) {
        size_t dullest = 0;
        for (size_t i = 1; i < docket->count; i++)
            dullest = familiarity(docket, i) >= familiarity(docket, dullest) ? i : dullest;
        gf_docket_entry dropped = take(docket, dullest);
        gf_text_free(&dropped.suspect.input);
    }
    gf_docket_entry *entry = &docket->waiting[docket->count++];
    *entry = (gf_docket_entry){*suspect, setup};
    entry->suspect.input = (gf_text){0};
    gf_text_copy(&entry->suspect.input, &suspect->input);
}

void gf_docket_earn(gf_docket *docket, double worker_seconds) {
    docket->allowance += share_of_time * worker_seconds;
}

static int hear(void *argument) {
    const gf_docket *docket = argument;
    struct gf_hearing *hearing = docket->hearing;
    gf_arena *arena = gf_arena_open(docket->current.setup, &hearing->error);
    bool ok = arena && gf_triage(&hearing->ruling, arena, &docket->current.suspect, docket->dir,
                                 docket->shrink_seconds, &hearing->error);
    gf_arena_close(arena);
    return ok ? GF_EXIT_CLEAN : GF_EXIT_TROUBLE;
}

static bool begin(gf_docket *docket, gf_error *error) {
    memset(docket->hearing, 0, sizeof *docket->hearing);
    docket->began = gf_now();
    return gf_spawn(&docket->process, &(gf_launch){.function = hear, .argument = docket}, error);
}

static void put_back(gf_docket *docket) {
    gf_docket_add(docket, docket->current.setup, &docket->current.suspect);
    gf_text_free(&docket->current.suspect.input);
    docket->current.setup = NULL;
}

/* A suspect that came to nothing leaves its family unheard if all that was known is that a worker
 * stopped on it: the next of that family may be the real thing. */
static bool conclude(gf_docket *docket, gf_ruling *ruling, gf_error *error) {
    /* Schedulers signal every process of a job. The limit is for a triage that always gets killed.
     */
    if (gf_was_killed(docket->process.exit) && ++docket->current.suspect.interruptions < 3) {
        put_back(docket);
        return true;
    }
    *ruling = docket->hearing->ruling;
    docket->cpu_seconds += docket->process.cpu_seconds;
    if (!ruling->is_new)
        docket->allowance -= gf_now() - docket->began;
    if (*ruling->id.s || docket->current.suspect.failure.kind != GF_PASS)
        ++*hearings_of(docket, &docket->current);
    gf_text_free(&docket->current.suspect.input);
    docket->current.setup = NULL;
    if (gf_process_succeeded(&docket->process))
        return true;
    *ruling = (gf_ruling){0};
    return gf_fail(error, "%s",
                   *docket->hearing->error.message ? docket->hearing->error.message
                                                   : "the triage of a failure died");
}

/* Returns the count if none is due. */
static size_t next_due(gf_docket *docket) {
    size_t best = 0;
    for (size_t i = 1; i < docket->count; i++)
        best = familiarity(docket, i) < familiarity(docket, best) ? i : best;
    bool due = docket->count > 0 && (docket->allowance > 0 || familiarity(docket, best) == 0);
    return due ? best : docket->count;
}

bool gf_docket_advance(gf_docket *docket, gf_ruling *ruling, gf_error *error) {
    *ruling = (gf_ruling){0};
    if (!gf_process_wait(&docket->process, 0))
        return true;
    if (docket->current.setup && !conclude(docket, ruling, error))
        return false;
    size_t next = next_due(docket);
    if (next == docket->count)
        return true;
    docket->current = take(docket, next);
    return begin(docket, error);
}

bool gf_docket_is_busy(const gf_docket *docket) {
    return docket->current.setup != NULL;
}

void gf_docket_hurry(gf_docket *docket, double shrink_seconds) {
    docket->allowance = -1e18;
    docket->shrink_seconds = shrink_seconds;
    if (gf_process_wait(&docket->process, shrink_seconds))
        return;
    gf_process_stop(&docket->process);
    put_back(docket);
}
