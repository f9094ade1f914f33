#include "modules/registers.h"

#include <stddef.h>

#if defined(__x86_64__)

/* Calls the function with the callee-saved registers set from `values`, and stores them back. A
 * stack trace ends here, which spares the reader the harness's frames. */
void gf_call_with_registers(const gf_argument *arguments, gf_call_function *function,
                            uint64_t *values);

__asm__(".pushsection .text\n"
        ".type gf_call_with_registers, @function\n"
        "gf_call_with_registers:\n"
        ".cfi_startproc\n"
        ".cfi_undefined rip\n"
        ".set place, 0\n"
        ".irp each, rbx, rbp, r12, r13, r14, r15\n"
        "  push %\\each\n"
        "  mov place(%rdx), %\\each\n"
        "  .set place, place + 8\n"
        ".endr\n"
        "push %rdx\n"
        "call *%rsi\n"
        "pop %rdx\n"
        ".irp each, r15, r14, r13, r12, rbp, rbx\n"
        "  .set place, place - 8\n"
        "  mov %\\each, place(%rdx)\n"
        "  pop %\\each\n"
        ".endr\n"
        "ret\n"
        ".cfi_endproc\n"
        ".size gf_call_with_registers, . - gf_call_with_registers\n"
        ".popsection");

const char *gf_call_and_check_registers(gf_call_function *function, const gf_argument *arguments) {
    static const char *const names[] = {"rbx", "rbp", "r12", "r13", "r14", "r15"};
    const uint64_t unlikely = 0x6A09E667F3BCC900;
    uint64_t values[sizeof names / sizeof *names];
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        values[i] = unlikely + i;
    gf_call_with_registers(arguments, function, values);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (values[i] != unlikely + i)
            return names[i];
    return NULL;
}

#else

const char *gf_call_and_check_registers(gf_call_function *function, const gf_argument *arguments) {
    function(arguments);
    return NULL;
}

#endif
