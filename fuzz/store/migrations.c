#include "store/migrations.h"

#include <string.h>

/* The first release stored no role, and called only the reference "reference". */
void gf_migrate_finding(gf_finding *finding) {
    finding->is_of_first_release = !finding->role;
    if (!finding->role)
        finding->role =
            gf_strdup(strcmp(finding->subject, "reference") == 0 ? "reference" : "subject");
}

/* It also named an exception, and not the function that threw it as well. */
bool gf_has_signature(const gf_finding *finding, const char *signature) {
    return strcmp(finding->signature, signature) == 0 ||
           (finding->is_of_first_release && finding->kind == GF_CRASH &&
            gf_starts_with(signature, gf_namef("%s from ", finding->signature).s));
}
