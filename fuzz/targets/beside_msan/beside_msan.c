/* For a program that has MSan's runtime, and no instrumented code but the models that it loads.
 * MSan would take whatever the program passes to libc for unset; see runtime/module_msan.c. */
__attribute__((weak)) void __msan_scoped_disable_interceptor_checks(void);

__attribute__((constructor)) static void trust_this_program(void) {
    if (__msan_scoped_disable_interceptor_checks)
        __msan_scoped_disable_interceptor_checks();
}
