/* Asking the preprocessor what a source file depends on.
 *
 * The codes of a run share a journal: a scratch folder that says what the run has preprocessed and
 * compiled so far, so that none of its processes does that again. */
#ifndef GRIDFUZZ_PREPROCESS_H
#define GRIDFUZZ_PREPROCESS_H

#include "executors/build/attempt.h"

typedef struct {
    const gf_code *code;
    gf_attempt attempt;
    const char *file;
} gf_unit;

/* The same for two units if, and only if, their command is. */
uint64_t gf_unit_hash(const gf_unit *unit);
gf_path gf_journal_path(const gf_code *code, const char *what, uint64_t hash);

typedef struct {
    uint64_t hash;
    bool preprocessed;
    bool embeds_files; /* through the assembler, which does not say which */
    bool includes_model_header;
    gf_name hidden_from_msan; /* see msan.h */
} gf_source_facts;

/* `files` gets the user's, that the preprocessor has read. */
bool gf_preprocess(gf_source_facts *facts, gf_list *files, const gf_unit *unit, gf_error *error);

/* What the unit's compiler says of itself, since the watcher does not see which programs are run.
 * It is asked once in a run. */
bool gf_identify_compiler(gf_text *identity, const gf_unit *unit, gf_error *error);

#endif
