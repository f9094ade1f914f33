/* Keeping a child from reaching outside itself, by Landlock (Linux 5.13) and seccomp. */
#ifndef GRIDFUZZ_CONFINE_H
#define GRIDFUZZ_CONFINE_H

#include <stdbool.h>

bool gf_can_confine(void);
/* From now on, this process and its children can change only what lies in the folder. They
 * can signal no process, and use no network. */
bool gf_confine_to(const char *folder);

#endif
