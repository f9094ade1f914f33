/* A remark is a digit for an excuse or a space for a note, then the note's text, then a NUL. */
#include "compare/remarks.h"

#include "support/escape.h"
#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static void append(const char *path, const char *record) {
    if (!path || !*path)
        return;
    int descriptor = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0 || !gf_write_all(descriptor, record, strlen(record) + 1)) {
        gf_warn("gridfuzz: %s: cannot write: %s", path, strerror(errno));
        _exit(GF_EXIT_TROUBLE);
    }
    close(descriptor);
}

void gf_excuse_failure(const char *path, gf_excuse excuse) {
    append(path, gf_namef("%d", excuse).s);
}

void gf_remark(const char *path, const char *format, ...) {
    GF_AUTO(gf_text) record = gf_textf(" ");
    va_list arguments;
    va_start(arguments, format);
    gf_text_vprintf(&record, format, arguments);
    va_end(arguments);
    append(path, record.data);
}

bool gf_remarks_read(gf_remarks *remarks, const char *path, gf_error *error) {
    GF_AUTO(gf_text) all = {0};
    if (gf_exists(path) && !gf_read_file(&all, path, error))
        return false;
    for (size_t at = 0; at < all.size; at += strlen(all.data + at) + 1) {
        const char *record = all.data + at;
        GF_AUTO(gf_text) note = {0};
        if (*record >= '0' && *record < '0' + GF_EXCUSES)
            remarks->excused[*record - '0']++;
        else if (*record == ' ')
            gf_escape_plain(&note, record + 1, strlen(record + 1));
        if (note.size > 0 && !gf_list_has(&remarks->notes, note.data))
            gf_list_add(&remarks->notes, note.data);
    }
    return true;
}

void gf_remarks_free(gf_remarks *remarks) {
    gf_list_free(&remarks->notes);
    *remarks = (gf_remarks){0};
}
