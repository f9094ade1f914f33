#include "run/doctor.h"

#include "executors/host.h"
#include "executors/sanitizers.h"
#include "input/registry.h"
#include "support/span.h"
#include "system/confine.h"
#include "system/install.h"
#include "system/process.h"

enum { TOOL, GROUP, TEST, APT, DNF, COLUMNS }; /* of tools.txt */
enum { SECONDS_FOR_A_TEST = 60 };

#define REBUILD "run scripts/build, which installs clang and AFL++, and install again"

static struct gf_ability *add(gf_abilities *all, const char *group, const char *name) {
    struct gf_ability *added = GF_APPEND(all->items, all->count);
    added->group = gf_namef("%s", group);
    added->name = gf_namef("%s", name);
    return added;
}

static bool has_tool(char *const row[COLUMNS], gf_error *lack) {
    GF_AUTO(gf_list) command = {0};
    GF_AUTO(gf_text) output = {0};
    gf_path found;
    gf_list_add_words(&command, "/bin/sh -c");
    gf_list_add(&command, row[TEST]);
    if (gf_run_tool(&output, (gf_launch){.command = &command}, SECONDS_FOR_A_TEST, lack))
        return true;
    if (gf_which(&found, "apt-get"))
        return gf_fail(lack, "sudo apt-get install %s", row[APT]);
    return gf_fail(lack, gf_which(&found, "dnf") ? "sudo dnf install %s" : "install %s", row[DNF]);
}

static bool add_tools(gf_abilities *all, gf_error *error) {
    GF_AUTO(gf_text) table = {0};
    if (!gf_read_file(&table, gf_data_path("tools.txt").s, error))
        return false;
    for (gf_span line, rest = gf_span_of(&table); gf_next_line(&line, &rest);) {
        GF_AUTO(gf_text) text = gf_textf("%.*s | ", (int)line.size, line.data);
        char *row[COLUMNS];
        int count = 0;
        for (char *at = text.data, *end; count < COLUMNS && (end = strstr(at, " | "));
             at = end + strlen(" | ")) {
            *end = '\0';
            row[count++] = at;
        }
        if (count < COLUMNS || *row[TOOL] == '#' || *row[GROUP] == '-')
            continue;
        struct gf_ability *tool = add(all, row[GROUP], row[TOOL]);
        tool->is_there = has_tool(row, &tool->lack);
    }
    return true;
}

static bool is_built(const char *path, gf_error *lack) {
    return gf_exists(path) || gf_fail(lack, "this gridfuzz was built without it; " REBUILD);
}

static void add_own_parts(gf_abilities *all) {
    static const char *const engines[][2] = {{"targets for libFuzzer", "libfuzzer-bridge"},
                                             {"targets for AFL++", "afl-bridge"}};
    static const char *const sanitizers[][2] = {{"ASan and UBSan", "asan"}, {"MSan", "msan"}};
    for (size_t i = 0; i < GF_COUNT(engines); i++) {
        struct gf_ability *engine = add(all, "Engines", engines[i][0]);
        engine->is_there = is_built(gf_helper_path(engines[i][1]).s, &engine->lack);
    }
    for (size_t i = 0; i < GF_COUNT(sanitizers); i++) {
        struct gf_ability *sanitizer = add(all, "Sanitizers", sanitizers[i][0]);
        gf_path host = gf_host_path(sanitizers[i][1]);
        sanitizer->is_there =
            is_built(host.s, &sanitizer->lack) && gf_sanitizer_starts(host.s, &sanitizer->lack);
    }
    struct gf_ability *landlock = add(all, "Kernel", "Landlock");
    landlock->is_there =
        gf_can_confine() ||
        gf_fail(&landlock->lack, "suspect lines go by coverage alone; boot Linux 5.13 or later");
}

static void add_back_ends(gf_abilities *all) {
    const gf_simulation *sim = gf_registered(0);
    for (const gf_implementation *each = sim->implementations; each && each->name; each++) {
        struct gf_ability *back_end = add(all, "Back ends", each->name);
        back_end->is_there = gf_runs_here(each) || gf_fail(&back_end->lack, "it needs another CPU");
    }
}

bool gf_find_abilities(gf_abilities *abilities, gf_error *error) {
    if (!add_tools(abilities, error))
        return false;
    add_own_parts(abilities);
    add_back_ends(abilities);
    return true;
}

void gf_abilities_free(gf_abilities *abilities) {
    free(abilities->items);
}
