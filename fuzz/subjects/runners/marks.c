/* The end of the user's globals. */
#include "runner.h"

char gridfuzz_data_end = 1;
char gridfuzz_bss_end;
