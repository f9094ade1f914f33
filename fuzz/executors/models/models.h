/* A configuration's models as subjects, each build in probes of its own. Its reference is the move
 * filter of moves too. */
#ifndef GRIDFUZZ_MODELS_H
#define GRIDFUZZ_MODELS_H

#include "executors/config.h"
#include "executors/models/model_probe.h"
#include "modules/recording.h"

typedef struct gf_models gf_models;

typedef struct {
    gf_models *all;
    const gf_code *code;
    const gf_executable *build;
    gf_model_probe warm, plain;
    double slowest; /* of the runs that ended well */
} gf_model;

/* It points into itself, so it must not be moved. Everything starts on demand. */
struct gf_models {
    gf_validator validator;        /* refuses illegal moves, after asking: */
    gf_validator *users_validator; /* may be NULL */
    gf_move_filter move_filter;

    const gf_config *config;
    gf_probe_channels channels;
    gf_recording *views;
    int views_file;
    gf_model reference, builds[GF_MAX_BUILDS];
    gf_case last_legal; /* every run of a case asks again */
    bool has_last_legal;
    gf_case others; /* its parts are the cases that a leak is looked for after */
};

/* Gives the domain its move filter, if there are moves and a reference. */
void gf_models_init(gf_models *models, const gf_config *config, gf_domain *domain,
                    gf_validator *users_validator);
void gf_models_free(gf_models *models);

gf_executor gf_model_subject(gf_model *model);
/* The model behind a subject, or NULL if it is none. */
gf_model *gf_model_of(const gf_executor *subject);

#endif
