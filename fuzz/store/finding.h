/* A finding: a failure that is stored. */
#ifndef GRIDFUZZ_FINDING_H
#define GRIDFUZZ_FINDING_H

#include "compare/frames.h"
#include "store/config.h"
#include "store/paths.h"

/* A trace as the page shows it, so that a report needs neither the subject nor the simulation. */
typedef struct {
    size_t top, left;
    gf_list drawing; /* of the whole case, by line; it takes the first frame's place */
    bool hides_rounding;
    struct gf_stored_frame {
        gf_name label, item;
        bool wrong, has_actual;
        bool by_cell; /* its lines are words with a space between them, and not characters */
        gf_list expected, actual;
        struct gf_mark marks[GF_MOST_MARKS]; /* the cells of the move, in the part that is kept */
        int mark_count;
        struct gf_heat {
            bool is_drawn;
            int top, left, layer_rows; /* of the part that is kept */
        } heat;
    } * frames;
    size_t count;
} gf_stored_trace;

/* Where to look first, in the code and in the case. */
typedef struct {
    struct gf_suspect {
        char *file;
        int line;
        char *text;
        char *hint; /* why it is suspect, or "" */
    } * suspects;   /* likeliest first */
    size_t suspect_count;
    bool are_lines_ranked; /* so that if none is suspect, none stands out */
    gf_text masked_case;   /* with '?' over what can be anything; or empty */
} gf_hints;

void gf_hints_copy(gf_hints *to, const gf_hints *from);
void gf_hints_free(gf_hints *hints);

/* The types of fields. */
typedef gf_hints gf_field_hints;
typedef char *gf_field_string, *gf_field_optional; /* an optional one is NULL if it is absent */
typedef gf_kind gf_field_kind;
typedef gf_list gf_field_names;
typedef bool gf_field_flag;
typedef int64_t gf_field_count;
typedef struct {
    bool is_known;
    int64_t number;
} gf_field_step;
typedef uint64_t gf_field_decimal, gf_field_hash;
typedef gf_config gf_field_config; /* unresolved */
typedef gf_stored_trace gf_field_trace;

typedef enum {
    GF_OPEN,
    GF_FIXED,
    GF_OBSOLETE, /* its description has changed, and no longer allows its case */
    GF_IGNORED,  /* when a run last read the file of those */
} gf_finding_state;

typedef struct {
    gf_path folder;
    gf_finding_state state;
    bool is_of_first_release; /* see migrations.h */
#define FIELD(type, member, key, listed) gf_field_##type member;
#include "store/finding_fields.def"
#undef FIELD
} gf_finding;

void gf_finding_free(gf_finding *finding);

bool gf_is_in_reference(const gf_finding *finding);

typedef enum {
    GF_UNRELATED,
    GF_OTHER_REFERENCE, /* of this subject, but only its own reference can say that it is fixed */
    GF_SAME_CODE,       /* whatever the limits, and however the description was edited */
} gf_relation;

gf_relation gf_relation_to(const gf_finding *finding, const gf_config *config);

/* A fault that returns after its finding was fixed gets the next generation's id. */
gf_name gf_finding_id(const gf_config *config, const char *signature, int generation);

typedef struct {
    gf_finding *items;
    size_t count;
} gf_findings;

/* Takes over what `finding` holds, and leaves it empty. */
void gf_findings_take(gf_findings *findings, gf_finding *finding);
void gf_findings_free(gf_findings *findings);

#endif
