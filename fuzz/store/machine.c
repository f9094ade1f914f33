#include "store/machine.h"

#include "store/counts_json.h"
#include "system/process.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <time.h>
#include <unistd.h>

enum { STATE_VERSION = 1, SILENT_SECONDS = 120, LONGEST_NAME = 200 };

gf_read_status gf_machine_state_read(gf_machine_state *state, const char *folder, gf_error *error) {
    json_auto_t *json = NULL;
    gf_read_status status =
        gf_json_read(&json, gf_join(folder, GF_MACHINE_STATE).s, STATE_VERSION, error);
    if (status != GF_READ)
        return status;
    *state = (gf_machine_state){
        .id = gf_json_name(json, "id"),
        .host = gf_json_name(json, "host"),
        .pid = gf_json_count(json, "pid"),
        .updated = gf_json_count(json, "updated"),
        .running = json_is_true(json_object_get(json, "running")),
        .news = gf_json_count(json, "news"),
        .cases = gf_json_count(json, "cases"),
        .seconds = gf_json_number(json, "seconds"),
        .overhead_cpu_seconds = gf_json_number(json, "overhead_cpu_seconds"),
    };
    gf_targets_from_json(&state->targets, json_object_get(json, "targets"));
    return GF_READ;
}

static bool write_state(const gf_machine_state *state, const char *folder, gf_error *error) {
    json_auto_t *json = json_pack(
        "{si ss so sI sI sb sI sI sf sf so}", "version", STATE_VERSION, "id", state->id.s, "host",
        gf_json_string(state->host.s), "pid", (json_int_t)state->pid, "news",
        (json_int_t)state->news, "running", state->running, "updated", (json_int_t)state->updated,
        "cases", (json_int_t)state->cases, "seconds", state->seconds, "overhead_cpu_seconds",
        state->overhead_cpu_seconds, "targets", gf_targets_to_json(&state->targets));
    return gf_json_write(gf_join(folder, GF_MACHINE_STATE).s, json, error);
}

void gf_machine_state_free(gf_machine_state *state) {
    gf_targets_free(&state->targets);
    memset(state, 0, sizeof *state);
}

static gf_name host_name(void) {
    gf_name host = {"machine"};
    gethostname(host.s, sizeof host.s - 1);
    return host;
}

bool gf_machine_is_running(const gf_machine_state *state) {
    bool gone = strcmp(state->host.s, host_name().s) == 0 && kill((pid_t)state->pid, 0) != 0 &&
                errno == ESRCH;
    return state->running && !gone && time(NULL) - state->updated < SILENT_SECONDS;
}

int64_t gf_sync_log_end(const char *dir, const char *machine, int64_t from) {
    while (gf_exists(gf_sync_log_path(dir, machine, from).s))
        from++;
    return from;
}

static gf_name folder_name(const char *wanted, int number) {
    gf_name name = number > 1 ? gf_namef("%s-%d", wanted, number) : gf_namef("%s", wanted);
    for (char *at = name.s; *at; at++)
        if (!isalnum((unsigned char)*at) && (at == name.s || !strchr("._-", *at)))
            *at = '_';
    return name;
}

/* The lock is for this host alone, and where the file system has none it is done without. */
static bool claim_name(gf_machine *machine, const char *wanted, gf_error *error) {
    for (int number = 1;; number++) {
        machine->name = folder_name(wanted, number);
        machine->folder = gf_machine_path(machine->dir, machine->name.s);
        gf_path lock = gf_join(machine->folder.s, GF_MACHINE_LOCK);
        if (!gf_make_folders(gf_join(machine->folder.s, GF_MACHINE_SYNC_LOG).s, error))
            return false;
        machine->lock = open(lock.s, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (machine->lock < 0)
            return gf_fail_errno(error, "write", lock.s);
        /* A POSIX lock, unlike flock, is not inherited, so it ends with this very process. */
        struct flock whole = {.l_type = F_WRLCK};
        if (fcntl(machine->lock, F_SETLK, &whole) == 0 || (errno != EAGAIN && errno != EACCES))
            return true;
        gf_close(&machine->lock);
    }
}

/* A file that is missing or damaged starts anew. */
static bool can_go_on(const gf_machine *machine, const char *file, gf_read_status status,
                      const gf_error *why, gf_error *error) {
    gf_path path = gf_join(machine->folder.s, file);
    if (status == GF_TOO_NEW)
        return gf_fail(error, "%s", why->message);
    return status == GF_READ || !gf_exists(path.s) ||
           gf_set_aside(machine->dir, path.s, why->message, error);
}

static bool load(gf_machine *machine, gf_error *error) {
    gf_error why;
    gf_read_status status = gf_machine_state_read(&machine->state, machine->folder.s, &why);
    if (!can_go_on(machine, GF_MACHINE_STATE, status, &why, error))
        return false;
    status =
        gf_history_read(&machine->history, gf_join(machine->folder.s, GF_MACHINE_HISTORY).s, &why);
    return can_go_on(machine, GF_MACHINE_HISTORY, status, &why, error);
}

bool gf_machine_open(gf_machine *machine, const char *dir, const char *name, gf_error *error) {
    machine->dir = dir;
    if (name && strlen(name) > LONGEST_NAME)
        return gf_fail(error, "--machine: a name has at most %d bytes", LONGEST_NAME);
    if (!claim_name(machine, name ? name : host_name().s, error) || !load(machine, error))
        return false;
    gf_machine_state *state = &machine->state;
    if (!*state->id.s)
        state->id = gf_namef("%016llx", gf_unique_number());
    state->host = host_name();
    state->pid = getpid();
    state->news = gf_sync_log_end(dir, machine->name.s, state->news);
    return gf_machine_save(machine, true, error);
}

bool gf_machine_save(gf_machine *machine, bool running, gf_error *error) {
    machine->state.running = running;
    machine->state.updated = time(NULL);
    return write_state(&machine->state, machine->folder.s, error);
}

bool gf_machine_plot(gf_machine *machine, int64_t situations, gf_error *error) {
    gf_history_add(&machine->history,
                   (gf_point){machine->state.seconds, machine->state.cases, situations});
    return gf_history_write(&machine->history, gf_join(machine->folder.s, GF_MACHINE_HISTORY).s,
                            error);
}

void gf_machine_free(gf_machine *machine) {
    gf_machine_state_free(&machine->state);
    gf_history_free(&machine->history);
    gf_close(&machine->lock);
}
