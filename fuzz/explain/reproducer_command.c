#include "explain/reproducer_command.h"

#include "executors/build/attempt.h"
#include "executors/build/flags.h"
#include "executors/models/call_glue.h"
#include "support/escape.h"

/* No line break, and no backslash at its end, may carry the user's text out of the comment. */
static void add_line(gf_text *out, const char *indent, const char *text) {
    size_t start = out->size;
    gf_text_printf(out, "// %s", indent);
    gf_escape_plain(out, text, strlen(text));
    for (char *at = out->data + start; (at = strchr(at, '\n'));)
        *at = ' ';
    gf_text_puts(out, gf_ends_with(out->data, "\\") ? ".\n" : "\n");
}

static void add_command(gf_text *out, const gf_list *words) {
    GF_AUTO(gf_text) line = {0};
    for (size_t i = 0; i < words->count; i++) {
        gf_text_puts(&line, i > 0 ? " " : "");
        gf_escape_shell(&line, words->items[i]);
    }
    add_line(out, "  $ ", gf_string(&line));
}

/* As in the build that has failed. */
static gf_list compiler_for(const gf_code *code, const gf_executor *failed, bool is_cxx) {
    gf_attempt attempt = gf_first_attempt(failed->is_instrumented);
    gf_list command = {0};
    attempt.under_msan = failed->is_slow;
    gf_list_add_words(&command, is_cxx ? attempt.compilers->cxx : attempt.compilers->c);
    gf_list_add_words(&command, is_cxx ? gf_dialects[code->dialect].cxx_standard : "");
    gf_list_add_words(&command, attempt.sanitized ? "-O1 -g" : "-O2 -g");
    gf_list_add_words(&command, gf_sanitizer_flags(code, attempt));
    gf_list_add(&command, "-ffunction-sections");
    return command;
}

/* What is in another language than the program is compiled first. */
static void add_unit(gf_text *out, gf_list *linking, const gf_code *code, const gf_executor *failed,
                     size_t index) {
    const char *unit = code->units.items[index];
    bool is_cxx = gf_is_cxx(unit, gf_dialects);
    if (!gf_is_nasm(unit) &&
        (gf_is_object(unit) || gf_is_assembly(unit) || is_cxx == gf_is_call_in_cxx(code))) {
        gf_list_add(linking, unit);
        return;
    }
    GF_AUTO(gf_list)
    command = gf_is_nasm(unit) ? gf_compile_command(code, gf_first_attempt(false), unit)
                               : compiler_for(code, failed, is_cxx);
    if (!gf_is_nasm(unit)) {
        gf_add_compiler_flags(&command, &code->all_flags, is_cxx);
        gf_list_add(&command, "-c");
        gf_list_add(&command, unit);
    }
    gf_list_add(&command, "-o");
    gf_list_addf(&command, "repro-%zu.o", index);
    gf_list_addf(linking, "repro-%zu.o", index);
    gf_list_add_words(linking, is_cxx ? "-lstdc++" : "");
    add_command(out, &command);
}

void gf_add_reproducer_comment(gf_text *out, const gf_code *code, const gf_verdict *verdict,
                               const char *file) {
    GF_AUTO(gf_list) command = compiler_for(code, verdict->subject, gf_is_call_in_cxx(code));
    add_line(out, "", verdict->failure.summary);
    add_line(out, "", "This repeats that, and exits 0 once it is mended.");
    gf_list_add(&command, file);
    for (size_t i = 1; i < code->units.count; i++)
        add_unit(out, &command, code, verdict->subject, i);
    gf_list_add_all(&command, &code->all_flags);
    gf_list_add_words(&command, "-Wl,--gc-sections -lm -o repro");
    add_command(out, &command);
    add_line(out, "  $ ", "./repro");
}
