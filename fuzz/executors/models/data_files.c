#include "executors/models/data_files.h"

#include "executors/build/watch.h"
#include "support/span.h"
#include "system/process.h"

#include <unistd.h>

/* "HASH PATH", where a file that cannot be read has zeros. */
static gf_text line_for(const char *path) {
    GF_AUTO(gf_text) content = {0};
    bool is_there = gf_is_file(path) && gf_read_file(&content, path, GF_UNHEEDED);
    return gf_textf("%016llx %s\n",
                    is_there ? (unsigned long long)gf_hash(gf_string(&content), content.size) : 0,
                    path);
}

static void add_files(gf_text *list, const gf_text *log, const gf_list *command) {
    for (size_t at = 0; at + 1 < log->size; at += strlen(log->data + at) + 1) {
        gf_path path = gf_normal(log->data + at + 1);
        gf_name top = gf_namef("%.*s", (int)strcspn(path.s + 1, "/"), path.s + 1);
        if ((log->data[at] != GF_FILE_READ && log->data[at] != GF_FILE_MISSING) ||
            gf_is_folder(path.s) || gf_has_word("proc sys dev", top.s) ||
            gf_list_has(command, path.s) || strstr(path.s, "/lib/python") ||
            gf_has_word(".py .pyc", gf_extension(path.s)))
            continue;
        GF_AUTO(gf_text) line = line_for(path.s);
        if (!strstr(gf_string(list), line.data))
            gf_text_puts(list, line.data);
    }
}

/* A model that dies has still asked for its files. One with a slow set-up may not have yet. */
static bool watch_model(gf_text *list, const gf_code *code, const gf_text *input) {
    enum { SECONDS = 3 };
    GF_AUTO(gf_list) command = {0};
    GF_AUTO(gf_list) environment = {0};
    GF_AUTO(gf_text) log = {0};
    gf_process process = {0};
    gf_list_add_all(&command, &code->builds[code->build_count - 1].plain);
    gf_list_add(&command, "/dev/stdin");
    gf_launch launch = {&command, .environment = &environment, .descriptors = {gf_memory_file()}};
    bool has_ended =
        gf_add_watcher(&launch, &environment, GF_UNHEEDED) &&
        pwrite(launch.descriptors[0], input->data, input->size, 0) == (ssize_t)input->size &&
        gf_spawn(&process, &launch, GF_UNHEEDED) && gf_process_wait(&process, SECONDS);
    gf_process_stop(&process);
    gf_end_watch(&log, &launch);
    gf_close(&launch.descriptors[0]);
    add_files(list, &log, &command);
    return has_ended;
}

char *gf_list_data_files(const gf_config *config, const gf_text *input) {
    GF_AUTO(gf_text) list = {0};
    bool is_known = gf_tests_models(config) &&
                    (!config->subject.is_model || watch_model(&list, &config->subject, input)) &&
                    (!config->reference.is_model || watch_model(&list, &config->reference, input));
    return is_known ? gf_strdup(gf_string(&list)) : NULL;
}

bool gf_has_data_changed(const char *list) {
    for (gf_span line, rest = gf_span_of_string(list ? list : ""); gf_next_line(&line, &rest);) {
        GF_AUTO(gf_text) then = gf_textf("%.*s\n", (int)line.size, line.data);
        const char *path = then.data + strcspn(then.data, "/");
        GF_AUTO(gf_text) now = line_for(gf_pathf("%.*s", (int)strcspn(path, "\n"), path).s);
        if (!gf_text_equal(&then, &now))
            return true;
    }
    return false;
}
