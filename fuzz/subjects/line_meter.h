/* A further build of a subject, which counts its lines by its toolchain's own means. */
#ifndef GRIDFUZZ_LINE_METER_H
#define GRIDFUZZ_LINE_METER_H

#include "subjects/line_counts.h"
#include "subjects/setup.h"

/* It points into itself, so it must not be moved. */
typedef struct {
    const gf_code *code;
    gf_executable build;
    gf_program program;
    gf_subject subject;
    gf_result result;
    gf_path folder;
    gf_list files; /* that counts speak of */
} gf_line_meter;

bool gf_can_count_lines(const gf_code *code);
/* The set-up must have been built by this process, or by one that it was forked from. */
bool gf_line_meter_open(gf_line_meter *meter, const gf_setup *setup, const gf_domain *domain,
                        gf_error *error);
/* Returns false if the run did not end well, and so left no counts. */
bool gf_line_meter_run(gf_line_meter *meter, const gf_case *c);
/* Of the runs since they were last taken. */
bool gf_line_meter_take(gf_line_counts *counts, gf_line_meter *meter, gf_error *error);
/* As it was built. */
gf_text gf_line_meter_source(const gf_line_meter *meter, size_t file);
void gf_line_meter_free(gf_line_meter *meter);

#endif
