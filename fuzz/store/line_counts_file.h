/* DIR/lines.json: the line counts of the folder's last run that had any, with their sources. */
#ifndef GRIDFUZZ_LINE_COUNTS_FILE_H
#define GRIDFUZZ_LINE_COUNTS_FILE_H

#include "executors/line_counts.h"
#include "system/json.h"

bool gf_store_line_counts(const gf_line_counts *counts, const char *dir, gf_error *error);
/* A list of {"file", "source", "counts": [[LINE, COUNT]...]}, or NULL. */
json_t *gf_stored_line_counts(const char *dir);

#endif
