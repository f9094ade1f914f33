/* gridfuzz doctor: what this machine can run. */
#include "cli/cli.h"

#include "run/doctor.h"

static void add_group(gf_text *out, const gf_abilities *all, const char *group) {
    GF_AUTO(gf_list) present = {0};
    GF_AUTO(gf_text) lacks = {0};
    for (const struct gf_ability *each = all->items; each < all->items + all->count; each++) {
        if (strcmp(each->group.s, group) != 0)
            continue;
        if (each->is_there)
            gf_list_add(&present, each->name.s);
        else
            gf_text_printf(&lacks, "  No %s: %s\n", each->name.s, each->lack.message);
    }
    gf_text_printf(out, "%s: %s", group, present.count > 0 ? "" : "none");
    for (size_t i = 0; i < present.count; i++)
        gf_text_printf(out, "%s%s", i > 0 ? ", " : "", present.items[i]);
    gf_text_printf(out, "\n%s", gf_string(&lacks));
}

static int doctor(gf_options *options, gf_error *error) {
    GF_AUTO(gf_abilities) all = {0};
    GF_AUTO(gf_list) groups = {0};
    GF_AUTO(gf_text) text = {0};
    if (!gf_expect_operands(options, 0, 0, "nothing", error) || !gf_find_abilities(&all, error))
        return GF_EXIT_TROUBLE;
    for (size_t i = 0; i < all.count; i++) {
        if (gf_list_has(&groups, all.items[i].group.s))
            continue;
        gf_list_add(&groups, all.items[i].group.s);
        add_group(&text, &all, all.items[i].group.s);
    }
    gf_print_text(&text);
    return GF_EXIT_CLEAN;
}

const gf_command gf_doctor_command = {
    "doctor", "",
    "Say what this machine can run, and how to mend each lack.\nA lack is no failure, so it exits "
    "0.",
    "", doctor};
