#include "store/guess.h"

#include "input/reader.h"
#include "input/registry.h"
#include "store/finding_folder.h"

static bool reads_whole(const gf_simulation *sim, const gf_text *text) {
    GF_AUTO(gf_case) c = {0};
    gf_domain domain;
    gf_lines lines;
    gf_lines_of_memory(&lines, "", gf_string(text), text->size);
    bool is_whole =
        gf_file_domain(&domain, sim, GF_UNHEEDED) && gf_read_case(&c, &lines, &domain, GF_UNHEEDED);
    gf_lines_close(&lines);
    return is_whole;
}

/* One with moves has read the whole text. It yields only to one without that does too, as a link.
 */
static const gf_simulation *simulation_of_text(const gf_text *start) {
    const gf_simulation *found[2] = {NULL, NULL}; /* without moves, and with them */
    for (size_t i = 0; gf_registered(i); i++) {
        gf_domain domain;
        if (!gf_file_domain(&domain, gf_registered(i), GF_UNHEEDED) ||
            !gf_looks_like(&domain, start))
            continue;
        if (found[domain.layout.moves != 0])
            return NULL;
        found[domain.layout.moves != 0] = gf_registered(i);
    }
    return found[1] && !(found[0] && reads_whole(found[0], start)) ? found[1] : found[0];
}

void gf_hint_at_other_simulation(gf_error *error, const gf_simulation *sim, const gf_text *start) {
    const gf_simulation *other = simulation_of_text(start);
    gf_error plain = *error;
    /* The start of a game can be any grid, so a game that is wrong may look like another's case. */
    if (other && other != sim && !(sim->shape.layout && sim->shape.layout->is_typed) &&
        (!sim->shape.moves.count || reads_whole(other, start)))
        gf_set_error(error, "%s; this looks like a case of %s, not of %s", plain.message,
                     other->name, sim->name);
}

static const gf_simulation *simulation_of_finding(const char *folder, gf_error *error) {
    GF_AUTO(gf_finding) finding = {0};
    if (gf_finding_read(&finding, folder, error) != GF_READ)
        return NULL;
    const gf_simulation *sim = gf_registered_named(finding.sim);
    if (!sim)
        gf_set_error(error, "%s: is a finding of %s; name its description first, or use `repro`",
                     gf_relative(folder).s, finding.sim);
    return sim;
}

/* OSS-Fuzz names a crash file after its target, and so after the simulation. */
const gf_simulation *gf_guess_simulation(const char *path, gf_error *error) {
    gf_path folder = gf_parent(gf_absolute(path).s);
    if (gf_is_finding(folder.s))
        return simulation_of_finding(folder.s, error);
    const gf_simulation *sim =
        gf_registered(1) ? gf_registered_named(gf_base_name(folder.s)) : gf_registered(0);
    gf_text start = {0};
    if (!sim && !gf_read_start(&start, path, 4096, error))
        return NULL;
    sim = sim ? sim : simulation_of_text(&start);
    for (size_t i = 0; !sim && gf_registered(i); i++)
        if (strstr(gf_base_name(path), gf_registered(i)->name))
            sim = gf_registered(i);
    gf_text_free(&start);
    if (!sim)
        gf_set_error(
            error, "%s:1: cannot tell which simulation this is for; name it before the file", path);
    return sim;
}
