/* Telling which grid a call has missed, when that has ended its process. */
#ifndef GRIDFUZZ_STRAY_ACCESS_H
#define GRIDFUZZ_STRAY_ACCESS_H

#include "loop/current_input.h"
#include "modules/guarded.h"

/* "3 bytes past the end of dst". */
gf_name gf_beside_array(const gf_array *array, const gf_guarded *memory, const char *address);

/* From now on, a fault or a report of ASan's beside one of the layout's arrays is described in the
 * current input, and on standard error. */
void gf_watch_for_stray_accesses(const gf_layout *layout, const gf_guarded *memories,
                                 gf_current_input *current);

#endif
