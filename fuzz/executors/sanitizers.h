/* The sanitizers' variables for each kind of child, and the channel for their reports. */
#ifndef GRIDFUZZ_SANITIZERS_H
#define GRIDFUZZ_SANITIZERS_H

#include "compare/executor.h"
#include "support/files.h"

enum { GF_SECONDS_TO_REPORT = 10 }; /* with the names of its frames */

void gf_sanitize_engine(gf_list *environment);
/* The child must get a report folder as GF_REPORT_DESCRIPTOR. */
void gf_sanitize_subject(gf_list *environment, gf_run_mode mode);

/* Starts a sanitized host, and again and again where addresses cannot be fixed. A sanitizer that
 * died in some starts would get right code called flaky. */
bool gf_sanitizer_starts(const char *host, gf_error *error);

/* Reports go to a folder, so that nothing that a program does with its standard error can bury or
 * mimic one. All zeros is one that is not open. */
typedef struct {
    gf_path path;
    int descriptor;
} gf_report_folder;

bool gf_report_folder_open(gf_report_folder *folder, gf_error *error);
/* Takes out the reports that are there. */
gf_text gf_take_reports(const gf_report_folder *folder);
void gf_report_folder_free(gf_report_folder *folder);

#endif
