#include "store/sync_log.h"

#include <fcntl.h>
#include <unistd.h>

enum { SYNC_LOG_VERSION = 1 };

/* NFS remembers for up to a minute that a name is missing, unless its folder is opened. */
static void forget_missing_names(const char *folder) {
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0)
        close(descriptor);
}

static int64_t *cursor_of(gf_sync_log_cursors *cursors, const char *machine) {
    for (size_t i = 0; i < cursors->count; i++)
        if (strcmp(cursors->items[i].machine.s, machine) == 0)
            return &cursors->items[i].next;
    struct gf_sync_log_cursor *added = GF_APPEND(cursors->items, cursors->count);
    added->machine = gf_namef("%s", machine);
    return &added->next;
}

bool gf_sync_log_cursors_open(gf_sync_log_cursors *cursors, const char *dir, gf_error *error) {
    GF_AUTO(gf_list) names = {0};
    if (!gf_list_folder(&names, gf_join(dir, GF_MACHINES).s, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        GF_AUTO(gf_machine_state) state = {0};
        gf_machine_state_read(&state, gf_machine_path(dir, names.items[i]).s, GF_UNHEEDED);
        *cursor_of(cursors, names.items[i]) = gf_sync_log_end(dir, names.items[i], state.news);
    }
    return true;
}

void gf_sync_log_cursors_free(gf_sync_log_cursors *cursors) {
    free(cursors->items);
    *cursors = (gf_sync_log_cursors){0};
}

bool gf_sync_log_publish(gf_machine *machine, gf_seeds *seeds, size_t target_count,
                         gf_error *error) {
    GF_AUTO(gf_text) news = gf_textf("version %d\n", SYNC_LOG_VERSION);
    size_t empty = news.size;
    for (gf_seeds *each = seeds; each < seeds + target_count; each++) {
        for (size_t i = 0; i < each->unannounced.count; i++)
            gf_text_printf(&news, "%s %s\n", each->target.s, each->unannounced.items[i]);
        gf_list_free(&each->unannounced);
    }
    if (news.size == empty)
        return true;
    gf_path path = gf_sync_log_path(machine->dir, machine->name.s, machine->state.news);
    if (!gf_write_scratch(path.s, &news, error))
        return false;
    machine->state.news++;
    return true;
}

static bool import_all(const gf_text *news, gf_seeds *seeds, size_t target_count, gf_error *error) {
    gf_span target;
    gf_span name;
    for (gf_span rest = gf_span_of(news);
         gf_next_token(&target, &rest) && gf_next_token(&name, &rest);)
        for (gf_seeds *each = seeds; each < seeds + target_count; each++)
            if (gf_span_equal(target, gf_span_of_string(each->target.s)) &&
                !gf_seeds_import(each, gf_namef("%.*s", (int)name.size, name.data).s, error))
                return false;
    return true;
}

bool gf_sync_log_read(gf_sync_log_cursors *cursors, const gf_machine *machine, gf_seeds *seeds,
                      size_t target_count, gf_error *error) {
    GF_AUTO(gf_list) names = {0};
    GF_AUTO(gf_text) news = {0};
    if (!gf_list_folder(&names, gf_join(machine->dir, GF_MACHINES).s, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        const char *other = names.items[i];
        if (strcmp(other, machine->name.s) == 0)
            continue;
        forget_missing_names(gf_parent(gf_sync_log_path(machine->dir, other, 0).s).s);
        for (int64_t *next = cursor_of(cursors, other);
             gf_read_file(&news, gf_sync_log_path(machine->dir, other, *next).s, GF_UNHEEDED);
             ++*next)
            if (!import_all(&news, seeds, target_count, error))
                return false;
    }
    return true;
}
