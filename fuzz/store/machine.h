/* One machine's folder in a campaign, DIR/machines/NAME: its state, its history, and news of the
 * cases that it added. Only that machine writes there, so a shared folder needs no lock. */
#ifndef GRIDFUZZ_MACHINE_H
#define GRIDFUZZ_MACHINE_H

#include "store/counts.h"
#include "store/history.h"
#include "store/paths.h"

typedef struct {
    gf_name id; /* tells two machines of one name apart when campaigns are merged */
    gf_name host;
    int64_t pid, updated;
    bool running;
    int64_t news; /* the number of its next news file, as far as is known */
    int64_t cases;
    double seconds, overhead_cpu_seconds;
    gf_targets targets;
} gf_machine_state;

/* Of the machine whose folder this is. Whatever it returns, the state is to be freed. */
gf_read_status gf_machine_state_read(gf_machine_state *state, const char *folder, gf_error *error);
/* Whether it says that it runs, and that can still be believed. */
bool gf_machine_is_running(const gf_machine_state *state);
void gf_machine_state_free(gf_machine_state *state);

/* The number of the first news file that a machine has not written, looking from `from`. */
int64_t gf_sync_log_end(const char *dir, const char *machine, int64_t from);

/* The machine that this process is. */
typedef struct {
    const char *dir;
    gf_name name;
    gf_path folder;
    gf_machine_state state;
    gf_history history;
    int lock;
} gf_machine;

/* Takes the host's name if `name` is NULL. If a process on this host has that name already, as
 * when a campaign is started twice, it takes NAME-2 and is one more machine. */
bool gf_machine_open(gf_machine *machine, const char *dir, const char *name, gf_error *error);
bool gf_machine_save(gf_machine *machine, bool running, gf_error *error);
bool gf_machine_plot(gf_machine *machine, int64_t situations, gf_error *error);
void gf_machine_free(gf_machine *machine);

#endif
