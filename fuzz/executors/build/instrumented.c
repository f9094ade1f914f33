#include "executors/build/instrumented.h"

#include "executors/build/compiler.h"

bool gf_build_instrumented(gf_executable *instrumented, const gf_code *code, const char *sim,
                           gf_attempt attempt, gf_error *error) {
    const gf_executable *own = &code->builds[attempt.sanitized ? 0 : code->build_count - 1];
    gf_build build = {(gf_code *)code, code->words.items[0], .sim = sim};
    gf_compiled compiled;
    if (!gf_compile(&compiled, &build, attempt, error))
        return false;
    if (!compiled.built)
        return gf_fail(error, "%s does not build it", attempt.compilers->c);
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
