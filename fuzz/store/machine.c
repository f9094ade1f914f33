#include "store/machine.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <time.h>
#include <unistd.h>

enum { MOST_POINTS = 240 };

bool gf_set_aside(const char *dir, const char *path, const char *why, gf_error *error) {
    gf_path folder;
    if (!gf_make_folders(gf_join(dir, "damaged").s, error) ||
        !gf_make_unique_folder(&folder, gf_join(dir, "damaged/").s, error))
        return false;
    gf_path to = gf_join(folder.s, gf_base_name(path));
    if (rename(path, to.s) != 0) {
        rmdir(folder.s);
        return !gf_exists(path) || gf_fail(error, "%s: is damaged, and cannot be moved", path);
    }
    fprintf(stderr, "gridfuzz: %s; set aside as %s\n", why, to.s);
    return true;
}

gf_path gf_news_path(const char *dir, const char *machine, int64_t number) {
    return gf_pathf("%s/machines/%s/news/%06lld", dir, machine, (long long)number);
}

int64_t gf_news_end(const char *dir, const char *machine, int64_t from) {
    while (gf_exists(gf_news_path(dir, machine, from).s))
        from++;
    return from;
}

static gf_name host_name(void) {
    gf_name host = {"machine"};
    gethostname(host.s, sizeof host.s - 1);
    return host;
}

/* The lock is for this host alone, and where the file system has none it is done without. */
static bool claim_name(gf_ledger *ledger, const char *wanted, gf_error *error) {
    for (int number = 1;; number++) {
        gf_format(ledger->name.s, sizeof ledger->name.s, "%.48s%s", wanted,
                  number > 1 ? gf_pathf("-%d", number).s : "");
        for (char *at = ledger->name.s; *at; at++)
            if (!isalnum((unsigned char)*at) && (at == ledger->name.s || !strchr("._-", *at)))
                *at = '_';
        ledger->folder = gf_pathf("%s/machines/%s", ledger->dir, ledger->name.s);
        gf_path lock = gf_join(ledger->folder.s, "lock");
        if (!gf_make_folders(gf_join(ledger->folder.s, "news").s, error))
            return false;
        ledger->lock = open(lock.s, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (ledger->lock < 0)
            return gf_fail_errno(error, "write", lock.s);
        /* A POSIX lock, unlike flock, is not inherited, so it ends with this very process. */
        struct flock whole = {.l_type = F_WRLCK};
        if (fcntl(ledger->lock, F_SETLK, &whole) == 0 || (errno != EAGAIN && errno != EACCES))
            return true;
        gf_close(&ledger->lock);
    }
}

static json_t *load(const gf_ledger *ledger, const char *name, gf_error *error) {
    gf_path path = gf_join(ledger->folder.s, name);
    if (gf_exists(path.s)) {
        bool too_new = false;
        json_t *json = gf_json_read(path.s, &too_new, error);
        gf_error why = *error;
        if (json || too_new || !gf_set_aside(ledger->dir, path.s, why.message, error))
            return json;
    }
    return json_pack("{si}", "version", GF_FORMAT_VERSION);
}

bool gf_ledger_open(gf_ledger *ledger, const char *dir, const char *name, gf_error *error) {
    *ledger = (gf_ledger){.dir = dir};
    *error = (gf_error){""};
    if (!claim_name(ledger, name ? name : host_name().s, error) ||
        !(ledger->state = load(ledger, "state.json", error)) ||
        !(ledger->history = load(ledger, "history.json", error)))
        return false;
    json_t *state = ledger->state;
    /* Tells two machines of one name apart when campaign folders are merged. */
    if (!*gf_json_get(state, "id"))
        json_object_set_new(state, "id", json_sprintf("%016llx", gf_unique_number()));
    json_object_set_new(state, "host", gf_json_string(host_name().s));
    json_object_set_new(state, "pid", json_integer(getpid()));
    json_object_set_new(
        state, "news",
        json_integer(gf_news_end(dir, ledger->name.s, gf_json_count(state, "news"))));
    return gf_ledger_save(ledger, true, error);
}

bool gf_ledger_save(gf_ledger *ledger, bool running, gf_error *error) {
    json_object_set_new(ledger->state, "running", json_boolean(running));
    json_object_set_new(ledger->state, "updated", json_integer(time(NULL)));
    return gf_json_write(gf_join(ledger->folder.s, "state.json").s, ledger->state, error);
}

void gf_ledger_close(gf_ledger *ledger) {
    json_decref(ledger->state);
    json_decref(ledger->history);
    gf_close(&ledger->lock);
}

json_t *gf_ledger_target(gf_ledger *ledger, const char *target) {
    return gf_json_object_at(gf_json_object_at(ledger->state, "targets"), target);
}

bool gf_ledger_plot(gf_ledger *ledger, int64_t situations, gf_error *error) {
    json_t *points = gf_json_array_at(ledger->history, "points");
    if (json_array_size(points) >= MOST_POINTS)
        for (size_t i = 1; i < json_array_size(points); i++)
            json_array_remove(points, i);
    json_array_append_new(points, json_pack("[fII]", gf_json_number(ledger->state, "seconds"),
                                            (json_int_t)gf_json_count(ledger->state, "cases"),
                                            (json_int_t)situations));
    return gf_json_write(gf_join(ledger->folder.s, "history.json").s, ledger->history, error);
}
