#include "modules/heap.h"

#include <stdatomic.h>
#include <stddef.h>

__attribute__((weak)) int
__sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                          void (*)(const volatile void *));
__attribute__((weak)) void __lsan_disable(void);
__attribute__((weak)) void __lsan_enable(void);
__attribute__((weak)) int __lsan_do_recoverable_leak_check(void);

static _Atomic int64_t held;

static void on_malloc(const volatile void *block, size_t size) {
    (void)block, (void)size;
    atomic_fetch_add_explicit(&held, 1, memory_order_relaxed);
}

static void on_free(const volatile void *block) {
    atomic_fetch_sub_explicit(&held, block != NULL, memory_order_relaxed);
}

int64_t gf_blocks_held(void) {
    static bool is_counting;
    if (!is_counting && __sanitizer_install_malloc_and_free_hooks)
        __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
    is_counting = true;
    return held;
}

void gf_watch_for_lost_blocks(bool watches) {
    if (__lsan_enable)
        (watches ? __lsan_enable : __lsan_disable)();
}

/* Only the middle one of three runs counts. The first may fill tables for good, and what the second
 * still points to is lost only by the third. */
void gf_seek_lost_memory(gf_executor *executor, gf_result *result, const gf_case *c) {
    gf_execute(executor, result, c, GF_RUN_WARM);
    gf_watch_for_lost_blocks(true);
    gf_execute(executor, result, c, GF_RUN_WARM);
    gf_watch_for_lost_blocks(false);
    int64_t before = gf_blocks_held();
    gf_execute(executor, result, c, GF_RUN_WARM);
    if (gf_blocks_held() > before && __lsan_do_recoverable_leak_check &&
        __lsan_do_recoverable_leak_check() != 0)
        gf_set_failure(&result->ending, GF_LEAK, "", "memory is leaked each time this case runs");
}
