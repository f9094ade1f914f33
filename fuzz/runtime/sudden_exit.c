/* Linked into a build that counts lines. gcov writes its counts in exit(), which a forked child
 * mostly does without. */
void __gcov_dump(void);

#define DUMP_BEFORE(name)                                                                          \
    _Noreturn void __real_##name(int code);                                                        \
    _Noreturn void __wrap_##name(int code);                                                        \
    _Noreturn void __wrap_##name(int code) {                                                       \
        __gcov_dump();                                                                             \
        __real_##name(code);                                                                       \
    }

DUMP_BEFORE(_exit)
DUMP_BEFORE(_Exit)
DUMP_BEFORE(quick_exit)
