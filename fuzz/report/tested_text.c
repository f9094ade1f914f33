/* What a run covered, and what it forgave. */
#include "report/text.h"

static void add_sizes(gf_text *out, const gf_tested *tested) {
    const gf_extent *largest = &tested->largest;
    const gf_extent *limits = &tested->limits;
    if (largest->cells == 0)
        return;
    if (limits->cells != limits->rows * limits->columns) {
        gf_text_printf(out, "  Cases: up to %s cells and rounds; the limits allow at most %s.\n",
                       gf_with_commas(largest->cells).s, gf_with_commas(limits->cells).s);
        return;
    }
    if (largest->cells == limits->cells) {
        gf_text_printf(out, "  Grids: up to the full %lld x %lld.\n", (long long)limits->rows,
                       (long long)limits->columns);
        return;
    }
    gf_text_printf(
        out, "  Grids: up to %lld rows, %lld columns and %s cells; the limits allow %lld x %lld.\n",
        (long long)largest->rows, (long long)largest->columns, gf_with_commas(largest->cells).s,
        (long long)limits->rows, (long long)limits->columns);
}

static void add_builds(gf_text *out, const gf_tested *tested) {
    const gf_list *ways = tested->made_by.count > 0 ? &tested->made_by : &tested->builds;
    for (size_t i = 0; i < ways->count; i++) {
        gf_text_puts(out, i > 0 ? "; " : tested->builds.count > 0 ? "  Builds: " : "  Run by: ");
        gf_add_plain(out, ways->items[i]);
    }
    gf_text_puts(out, ways->count > 0 ? ".\n" : "");
}

static void add_excuses(gf_text *out, const gf_remarks *remarks) {
    static const char *const words[][2] = {
        [GF_EXCUSED_TIMEOUT] = {"time-out", "that did not repeat"},
        [GF_EXCUSED_KILL] = {"kill", "from outside that did not repeat"},
        [GF_EXCUSED_WARM_ONLY] = {"failure", "that warm runs always showed, and plain runs never"},
        [GF_EXCUSED_IGNORED] = {"failure", "that " GF_IGNORE_FILE " sets aside"}};
    for (gf_excuse excuse = 0; excuse < GF_EXCUSES; excuse++) {
        int64_t count = remarks->excused[excuse];
        if (count > 0)
            gf_text_printf(out, "  Excused: %s %s%s %s.\n", gf_with_commas(count).s,
                           words[excuse][0], gf_plural((uint64_t)count), words[excuse][1]);
    }
}

void gf_add_tested_text(gf_text *out, const gf_tested *tested, bool in_full) {
    if (in_full) {
        add_sizes(out, tested);
        if (tested->largest.steps > 0)
            gf_text_printf(out, "  Steps: up to %s in a case, each compared.\n",
                           gf_with_commas(tested->largest.steps).s);
        add_builds(out, tested);
    }
    add_excuses(out, &tested->remarks);
    for (size_t i = 0; i < tested->remarks.notes.count; i++)
        gf_text_printf(out, "  Note: %s.\n", tested->remarks.notes.items[i]);
}

void gf_add_agreement(gf_text *out, const char *agreement) {
    if (!agreement || !*agreement)
        return;
    gf_add_plain(out, agreement);
    gf_text_puts(out, "\n");
}

void gf_add_all_not_run(gf_text *out, const gf_tested_list *list) {
    GF_AUTO(gf_list) names = gf_not_run(list);
    if (names.count == 0)
        return;
    gf_text_puts(out, "Not run, since this CPU cannot: ");
    gf_add_names(out, &names);
    gf_text_puts(out, ".\n");
}
