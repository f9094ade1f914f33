/* What a model says beside its views: that a case is no legal one, or that a property is broken. */
#ifndef GRIDFUZZ_CLAIMS_H
#define GRIDFUZZ_CLAIMS_H

#include "compare/executor.h"
#include "compare/property_counts.h"
#include "compare/views.h"
#include "loop/current_input.h"

/* Those of one run. It holds no pointer, so that processes can share it. */
typedef struct {
    bool is_rejected;
    char why[256];
    int broken_count;
    struct gf_broken_property {
        char name[GF_LONGEST_PROPERTY + 1];
        char detail[512];      /* or "" */
        bool needs_no_opening; /* as of a stray write or a lost register */
        int64_t step;
        gf_other_move other_move;
    } broken[GF_COUNT((gf_property_counts){0}.items)]; /* the first failure of each */
} gf_claims;

/* Who is speaking, from now on. */
typedef struct {
    gf_claims *claims;
    gf_current_input *current;
    bool is_reference, is_counted, may_reject;
} gf_speaker;

extern gf_speaker gf_speaking;
extern const gf_listener gf_listener_of_models;

/* As gf_expect, for a property that gridfuzz itself holds a model to. */
void gf_note_property(bool holds, const char *property, const char *detail);

/* For one that every call has, and that a pass need not count. */
void gf_note_broken_rule(const char *property, const char *detail);

/* Ends the result with its first broken property that is not among the `ignored` items, which may
 * be NULL. */
void gf_end_by_claims(gf_result *result, const gf_claims *claims, const gf_list *ignored);
/* In that list, this comes before a property's name. */
#define GF_IGNORED_PROPERTY "the property "
/* For a subject that rejects what the reference has accepted. */
void gf_end_by_rejection(gf_result *result, const gf_claims *claims);

#endif
