/* The files that models read as they run, which no compiler tells of. */
#ifndef GRIDFUZZ_DATA_FILES_H
#define GRIDFUZZ_DATA_FILES_H

#include "executors/config.h"

/* Runs the case on each model, under the watcher. Returns a line for each file that they asked for,
 * to be freed; or NULL if that is not known. */
char *gf_list_data_files(const gf_config *config, const gf_text *input);
/* Whether a file of such a list, which may be NULL, is no longer as it was. */
bool gf_has_data_changed(const char *list);

#endif
