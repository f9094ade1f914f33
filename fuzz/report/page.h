/* The report: one page, made of page/report.html with its style, its script and the data set in. */
#ifndef GRIDFUZZ_PAGE_H
#define GRIDFUZZ_PAGE_H

#include "support/base.h"

/* Writes DIR/report.html, of all targets. */
bool gf_write_page(const char *dir, gf_error *error);

#endif
