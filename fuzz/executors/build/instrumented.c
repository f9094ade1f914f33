#include "executors/build/instrumented.h"

#include "executors/build/compiler.h"

bool gf_build_further(gf_executable *further, const gf_code *code, const char *sim,
                      gf_attempt attempt, gf_error *error) {
    const gf_executable *own = &code->builds[attempt.sanitized ? 0 : code->build_count - 1];
    gf_build build = {(gf_code *)code, code->words.items[0], .sim = sim};
    gf_compiled compiled;
    if (!gf_compile(&compiled, &build, attempt, error))
        return false;
    if (!compiled.built)
        return gf_fail(error, "%s does not build it", attempt.compilers->c);
    for (size_t word = 0; word < own->plain.count; word++)
        gf_list_add(&further->plain, word == (code->is_model ? GF_WORD_MODULE : 0)
                                         ? compiled.file.s
                                         : own->plain.items[word]);
    gf_list_add_all(&further->warm, &further->plain);
    further->name = own->name;
    further->is_native = true;
    further->reuse = compiled.can_rewind ? GF_REUSE_PROCESS : GF_REUSE_SERVER;
    return true;
}
