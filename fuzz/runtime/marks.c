/* The end of the user's globals. */
#include "server.h"

char gridfuzz_data_end = 1;
char gridfuzz_bss_end;

__attribute__((destructor)) void gridfuzz_last_destructor(void) {}
