/* Which situations the limits in force rule out. Where that is not plain, one counts as possible.
 */
#ifndef GRIDFUZZ_REACH_H
#define GRIDFUZZ_REACH_H

#include "input/situations.h"

bool gf_can_show(const gf_observer *observer, int feature, int value);

#endif
