/* A configuration's models as executors, each build in hosts of its own. One of them is the move
 * filter too. */
#ifndef GRIDFUZZ_MODELS_H
#define GRIDFUZZ_MODELS_H

#include "executors/config.h"
#include "executors/hosted.h"

/* It points into itself, so it must not be moved. Everything starts on demand. */
typedef struct {
    gf_validator validator;        /* refuses illegal moves, after asking: */
    gf_validator *users_validator; /* may be NULL */
    gf_move_filter move_filter;
    const gf_config *config;
    gf_host_channels *channels;
    gf_hosted references[GF_MAX_BUILDS], subjects[GF_MAX_BUILDS];
    gf_executor *filter;
    const gf_list *ignored_items; /* as in a comparator; the caller may set it */
    gf_case last_legal;           /* every run of a case asks again */
    bool has_last_legal;
    bool has_pinned_answer; /* which shows the case to be legal, whatever a subject says */
    gf_case others;         /* its parts are the cases that a leak is looked for after */
} gf_models;

void gf_models_init(gf_models *models, const gf_config *config, gf_host_channels *channels,
                    gf_validator *users_validator);
/* Gives the domain its move filter, if it needs one: the reference, or else the subject. */
void gf_filter_moves_by(gf_models *models, gf_executor *filter, gf_domain *domain);
void gf_models_free(gf_models *models);

/* `code` is the configuration's reference or its subject. */
gf_executor gf_model_executor(gf_models *models, const gf_code *code, size_t build);

#endif
