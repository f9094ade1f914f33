/* Where things lie in a campaign's folder. docs/reference.md has the same list for users. */
#ifndef GRIDFUZZ_PATHS_H
#define GRIDFUZZ_PATHS_H

#include "support/files.h"

#define GF_DEFAULT_DIR "gridfuzz-out"
#define GF_IGNORE_FILE "gridfuzz-ignore.json" /* beside it */

#define GF_LOCAL_CORPUS "corpus"

/* In DIR. */
#define GF_FINDINGS "findings"
#define GF_PENDING "pending"       /* failures that await triage, stored as findings are */
#define GF_UNFINISHED "unfinished" /* cases that the end of a run cut off */
#define GF_MACHINES "machines"
#define GF_SEEDS "corpus"
#define GF_DAMAGED_FILES "damaged"
#define GF_LINE_COUNTS "lines.json"
#define GF_SCORE "score.json"
#define GF_REPORT "report.html"
#define GF_SHRUNK_CASE "shrunk.in"
#define GF_REPRO_CASE "repro.in"

/* In a finding's folder. */
#define GF_FINDING_JSON "finding.json"
#define GF_FINDING_CASE "case.in"
#define GF_FINDING_ANSWER "case.out"
#define GF_FINDING_ORIGINAL "original.in"
#define GF_FINDING_OUTPUT "output.txt"
#define GF_FINDING_LOG "log.txt"
#define GF_FINDING_FIXED "fixed"
#define GF_FINDING_OBSOLETE "obsolete"
#define GF_FINDING_IGNORED "ignored"
#define GF_FINDING_MORE "more-" /* and a hash: further cases that fail alike */
#define GF_FINDING_SNAPSHOT "snapshot"
#define GF_FINDING_MERGED "merged"

/* In a machine's folder. */
#define GF_MACHINE_STATE "state.json"
#define GF_MACHINE_HISTORY "history.json"
#define GF_MACHINE_SYNC_LOG "news"
#define GF_MACHINE_LOCK "lock"

gf_path gf_pending_path(const char *dir, const char *id);
/* Or the pending failure's, if one has this id. */
gf_path gf_finding_path(const char *dir, const char *id);
gf_path gf_machine_path(const char *dir, const char *machine);
gf_path gf_sync_log_path(const char *dir, const char *machine, int64_t number);
gf_path gf_seeds_path(const char *dir, const char *target);

/* The names of the folders in DIR/`part`. A stray file there is nobody's, and is passed over. */
bool gf_list_part(gf_list *names, const char *dir, const char *part, gf_error *error);

/* Moves a damaged file or folder to DIR/damaged, and says so on standard error. */
bool gf_set_aside(const char *dir, const char *path, const char *why, gf_error *error);

#endif
