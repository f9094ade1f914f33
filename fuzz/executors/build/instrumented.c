#include "executors/build/instrumented.h"

#include "executors/build/compiler.h"
#include "executors/build/toolchain_output.h"

bool gf_build_instrumented(gf_executable *instrumented, const gf_code *code, const char *sim,
                           gf_attempt attempt, gf_error *error) {
    const gf_executable *own = &code->builds[attempt.sanitized ? 0 : code->build_count - 1];
    gf_build build = {(gf_code *)code, code->words.items[0], .sim = sim};
    gf_compiled compiled;
    if (!gf_compile(&compiled, &build, attempt, error))
        return false;
    GF_AUTO(gf_text) complaints = {0};
    if (!compiled.built)
        return gf_read_file(&complaints, compiled.file.s, error) &&
               gf_fail(error, "%s: %s does not build it with instruments: %s", gf_code_name(code),
                       attempt.compilers->c, gf_first_error(&complaints).s);
    for (size_t word = 0; word < own->plain.count; word++)
        gf_list_add(&instrumented->plain, word == (code->is_model ? GF_WORD_MODULE : 0)
                                              ? compiled.file.s
                                              : own->plain.items[word]);
    gf_list_add_all(&instrumented->warm, &instrumented->plain);
    instrumented->name = own->name;
    instrumented->is_native = true;
    instrumented->reuse = compiled.can_rewind ? GF_REUSE_PROCESS : GF_REUSE_SERVER;
    return true;
}
