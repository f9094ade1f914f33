/* Running a program under the watcher, which lists the files that it asks for. */
#ifndef GRIDFUZZ_WATCH_H
#define GRIDFUZZ_WATCH_H

#include "system/process.h"

/* `environment` must be the launch's. Whatever it returns, the watch is to be ended. */
bool gf_add_watcher(gf_launch *launch, gf_list *environment, gf_error *error);
/* Replaces `log`; see runtime/protocol.h. */
void gf_end_watch(gf_text *log, gf_launch *launch);

#endif
