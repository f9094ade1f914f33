#include "executors/build/language.h"

enum { SECONDS_TO_BUILD = 300 };

bool gf_build_step(gf_text *output, gf_list *command, const char *folder, gf_error *error) {
    gf_launch launch = {.command = command, .folder = folder};
    bool ok = gf_run_tool(output, launch, SECONDS_TO_BUILD, error);
    gf_list_free(command);
    return ok;
}

bool gf_list_symbols(gf_text *symbols, const char *object, bool may_be_bitcode) {
    gf_list command = {0};
    gf_list_add_words(&command, "nm --format=sysv");
    /* Told the format, nm does not load LLVM as a plugin, which takes ten times as long. */
    gf_list_add_words(&command, may_be_bitcode ? "" : "--target=elf64-little");
    gf_list_add(&command, object);
    return gf_build_step(symbols, &command, NULL, GF_UNHEEDED);
}

gf_executable *gf_add_sole_build(gf_code *code, const char *interpreter) {
    gf_executable *build = &code->builds[code->build_count++];
    gf_list_add(&code->made_by, interpreter);
    gf_list_add(&build->plain, interpreter);
    build->reuse = GF_REUSE_SERVER;
    return build;
}

void gf_add_server_descriptors(gf_list *command) {
    gf_list_addf(command, "%d", GF_REQUEST_DESCRIPTOR);
    gf_list_addf(command, "%d", GF_REPLY_DESCRIPTOR);
}

bool gf_find_between(gf_path *found, const char *text, const char *before, const char *after) {
    const char *start = strstr(text, before);
    const char *end = start ? strstr(start + strlen(before), after) : NULL;
    if (!end)
        return false;
    start += strlen(before);
    *found = gf_pathf("%.*s", (int)(end - start), start);
    return true;
}
