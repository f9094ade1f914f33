/* Telling a campaign's supervisor what a fuzz target does. */
#ifndef GRIDFUZZ_PUBLISH_H
#define GRIDFUZZ_PUBLISH_H

#include "compare/verdict.h"
#include "targets/shared_memory.h"

typedef struct {
    gf_worker_shared *shared; /* NULL outside a campaign */
    size_t longest_text;
} gf_publisher;

bool gf_publisher_open(gf_publisher *publisher, const gf_domain *domain, gf_error *error);
void gf_publish_case_in_hand(const gf_publisher *publisher, const void *data, size_t size);
/* For a case that an earlier process of this target has left in hand. */
void gf_publish_death(const gf_publisher *publisher, const gf_domain *domain, const gf_case *c);
/* It may confirm the failure first, and so change the verdict. */
void gf_publish_failure(const gf_publisher *publisher, gf_verdict *verdict, const gf_test *test);

#endif
