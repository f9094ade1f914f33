/* Annotations and a step summary, when running under GitHub Actions. */
#ifndef GRIDFUZZ_GITHUB_H
#define GRIDFUZZ_GITHUB_H

#include "host/json.h"

/* `findings` are as --json prints them. Annotations go to standard error, which the runner reads
 * too, so that standard output stays as it is. Elsewhere this does nothing. */
bool gf_tell_github(const char *headline, const json_t *findings, gf_error *error);

#endif
