#include "executors/sanitizers.h"

#include "runtime/protocol.h"
#include "system/environment.h"
#include "system/process.h"
#include "system/scratch.h"

#include <fcntl.h>

static void add_options(gf_list *environment, const char *common, const char *asan,
                        const char *msan) {
    gf_list_addf(environment, "ASAN_OPTIONS=" GF_SANITIZE_ALWAYS ":%s:%s", common, asan);
    gf_list_addf(environment, "MSAN_OPTIONS=%s:%s", common, msan);
    gf_list_addf(environment, "UBSAN_OPTIONS=%s", common);
    /* Unpacking the system's debug files takes half of a report's time, for frames that are left
     * out. */
    gf_list_add(environment, "LLVM_SYMBOLIZER_OPTS=--debug-file-directory=/dev/null");
}

void gf_sanitize_subject(gf_list *environment, gf_run_mode mode) {
    GF_AUTO(gf_text)
    common =
        gf_textf(GF_SANITIZE_SUBJECT ":log_path=/proc/self/fd/%d/report:%s", GF_REPORT_DESCRIPTOR,
                 mode == GF_RUN_PLAIN ? GF_SANITIZE_PLAIN : GF_SANITIZE_WARM);
    add_options(environment, common.data, GF_SANITIZE_SUBJECT_ASAN, "");
}

void gf_sanitize_engine(gf_list *environment) {
    add_options(environment, GF_SANITIZE_ENGINE, GF_SANITIZE_ENGINE_ASAN, GF_SANITIZE_ENGINE_MSAN);
}

/* Without arguments, a host that gets as far as main() says how it is used. */
static bool starts_once(gf_text *output, const char *host) {
    enum { SECONDS = 30, MOST_OUTPUT = 1 << 16 };
    GF_AUTO(gf_list) command = {0};
    GF_AUTO(gf_list) environment = {0};
    gf_list_add(&command, host);
    gf_sanitize_engine(&environment);
    gf_launch launch = {.command = &command,
                        .environment = &environment,
                        .file_limit = MOST_OUTPUT,
                        .has_sanitizer = true};
    gf_run_tool(output, launch, SECONDS, GF_UNHEEDED);
    return strstr(gf_string(output), "usage: ") != NULL;
}

bool gf_sanitizer_starts(const char *host, gf_error *error) {
    enum { STARTS = 40 }; /* where one in four dies, all pass once in 100,000 runs */
    GF_AUTO(gf_text) output = {0};
    bool is_fixed = gf_can_fix_addresses();
    for (int i = 0; i < (is_fixed ? 1 : STARTS); i++) {
        if (starts_once(&output, host))
            continue;
        const char *said = output.size > 0 ? output.data : "it died without a word";
        return gf_fail(
            error, "a sanitizer cannot start (%.*s). %s", (int)strcspn(said, "\n"), said,
            is_fixed || strstr(said, "failed to allocate")
                ? "Is ulimit -v set?"
                : "Before LLVM 17 it needs fixed addresses, which this system refuses. Give Docker "
                  "--security-opt seccomp=unconfined, or use a later clang, or run: "
                  "sudo sysctl vm.mmap_rnd_bits=28");
    }
    return true;
}

bool gf_report_folder_open(gf_report_folder *folder, gf_error *error) {
    if (folder->descriptor > 0)
        return true;
    if (!gf_scratch_folder(&folder->path, "reports", error))
        return false;
    folder->descriptor = open(folder->path.s, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return folder->descriptor > 0 || gf_fail_errno(error, "read", folder->path.s);
}

gf_text gf_take_reports(const gf_report_folder *folder) {
    GF_AUTO(gf_list) names = {0};
    GF_AUTO(gf_text) one = {0};
    gf_text all = {0};
    gf_error why;
    if (!gf_list_folder(&names, folder->path.s, &why))
        gf_text_printf(&all, "%s\n", why.message);
    for (size_t i = 0; i < names.count; i++) {
        gf_path path = gf_join(folder->path.s, names.items[i]);
        if (gf_read_file(&one, path.s, &why))
            gf_text_add(&all, one.data, one.size);
        remove(path.s);
    }
    return all;
}

void gf_report_folder_free(gf_report_folder *folder) {
    gf_close(&folder->descriptor);
    if (*folder->path.s)
        gf_remove_tree(folder->path.s);
}
