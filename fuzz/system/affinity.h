/* Two processes that take turns run twice as fast on one core, since neither has to wake another.
 * The kernel would spread them out, so the one that asks stays put, and names its core. */
#ifndef GRIDFUZZ_AFFINITY_H
#define GRIDFUZZ_AFFINITY_H

/* Call it before each turn. Returns the core, or -1 now and then, when the kernel is let to move
 * this process to an idler one. */
int gf_stay_on_core(void);
void gf_use_all_cores(void);

#endif
