#include "modules/poison.h"

__attribute__((weak)) void __asan_poison_memory_region(const volatile void *start, size_t size);
__attribute__((weak)) void __asan_unpoison_memory_region(const volatile void *start, size_t size);
__attribute__((weak)) void __asan_set_error_report_callback(void (*callback)(const char *));
__attribute__((weak)) void *__asan_get_report_address(void);
__attribute__((weak)) size_t __asan_get_report_access_size(void);
__attribute__((weak)) int __asan_get_report_access_type(void);

/* OSS-Fuzz refuses another sanitizer's target that calls them by name. */
static const volatile struct {
    void (*poison)(const volatile void *start, size_t size);
    void (*unpoison)(const volatile void *start, size_t size);
    void (*set_callback)(void (*callback)(const char *));
    void *(*address)(void);
    size_t (*size)(void);
    int (*is_write)(void);
} asan = {__asan_poison_memory_region,      __asan_unpoison_memory_region,
          __asan_set_error_report_callback, __asan_get_report_address,
          __asan_get_report_access_size,    __asan_get_report_access_type};

void gf_poison(const void *start, size_t size) {
    if (asan.poison)
        asan.poison(start, size);
}

void gf_unpoison(const void *start, size_t size) {
    if (asan.unpoison)
        asan.unpoison(start, size);
}

static gf_access_listener *listening;

static void on_report(const char *report) {
    (void)report;
    listening(asan.address(), asan.size(), asan.is_write());
}

void gf_listen_for_bad_accesses(gf_access_listener *listener) {
    listening = listener;
    if (asan.set_callback)
        asan.set_callback(on_report);
}
