/* Version 2's sections, limits and requirements, from JSON to a layout. */
#ifndef GRIDFUZZ_DESCRIPTION_COMPILER_H
#define GRIDFUZZ_DESCRIPTION_COMPILER_H

#include "description/expression_parser.h"
#include "description/keys.h"

typedef struct {
    gf_layout *layout;
    gf_words *words;
    json_t *limits;
    gf_visible visible;
    int depth;
    bool is_inline;
    gf_error *error;
} gf_compiler;

/* A whole number, or an expression in a string. */
bool gf_compile_number(gf_expression *expression, gf_compiler *c, const json_t *value,
                       const char *key);
/* The same, for a size, which must stay at most `most`. */
bool gf_compile_size(gf_expression *expression, gf_compiler *c, const json_t *value,
                     const char *key, int most);
/* NULL if there are too many. */
gf_section *gf_compile_section(gf_compiler *c, int parent, const gf_section_kind *kind,
                               const char *key);
bool gf_check_new_name(gf_compiler *c, const char *name, const char *key);
/* Adds a variable to the last section, which is `line`. */
bool gf_compile_variable(gf_compiler *c, gf_section *line, const char *name, const json_t *limit,
                         const char *key);

#endif
