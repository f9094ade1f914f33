/* Keeping a child from changing files, by Landlock (Linux 5.13) and seccomp. */
#ifndef GRIDFUZZ_CONFINE_H
#define GRIDFUZZ_CONFINE_H

#include <stdbool.h>

bool gf_can_confine(void);
/* From now on, this process and its children can change only what lies in the folder. */
bool gf_confine_to(const char *folder);

#endif
