#include "modules/misuse.h"

#include <stdio.h>
#include <unistd.h>

_Noreturn void gf_refuse_model(gf_current_input *current, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    gf_vformat(current->misuse, sizeof current->misuse, format, arguments);
    va_end(arguments);
    fprintf(stderr, "gridfuzz: the model %s\n", current->misuse);
    _exit(GF_EXIT_TROUBLE);
}
