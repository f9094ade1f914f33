/* The checks of UBSan that a rule can turn off, and where one has reported. */
#ifndef GRIDFUZZ_UBSAN_CHECKS_H
#define GRIDFUZZ_UBSAN_CHECKS_H

#include "support/base.h"

/* From the summary of a sanitizer's finding. False if it is not of a check that can be turned off.
 */
bool gf_find_ubsan_check(gf_name *check, gf_name *file, const char *summary);
/* From the same, without its class or namespace; "" if that leaves no plain name, as of a lambda.
 */
gf_name gf_function_of_report(const char *summary);
bool gf_is_ubsan_check(const char *check);

/* What a test's `ignored` has for such a rule, where the build cannot turn the check off. */
gf_text gf_rule_of_check(const char *check, const char *summary, const char *file);

#endif
