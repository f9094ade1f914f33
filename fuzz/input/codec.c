#include "input/codec.h"

#include "input/grid.h"

void gf_encode(gf_text *text, const gf_domain *domain, const gf_case *c) {
    gf_text_truncate(text, 0);
    gf_write_block(text, domain, 0, c);
}

void gf_encode_grid(gf_text *text, const gf_domain *domain, const gf_case *c) {
    const gf_layout *layout = &domain->layout;
    if (layout->grid_count == 0 || layout->sections[layout->grids[0].section].parent != 0) {
        gf_encode(text, domain, c);
        return;
    }
    gf_text_truncate(text, 0);
    gf_write_grid(text, gf_first_grid(domain), c);
}

void gf_decode(gf_case *c, const gf_domain *domain, const char *data, size_t size) {
    gf_walk walk = {.at = size ? data : ""};
    walk.end = walk.at + size;
    if (!gf_walk_case(&walk, domain, c, GF_DECODE))
        gf_fit(c, domain);
    else
        gf_repair(c, domain);
}

size_t gf_longest_text(const gf_domain *domain) {
    const gf_section *sections = domain->layout.sections;
    int64_t bytes = 0;
    for (int id = 1; id < domain->layout.section_count; id++)
        bytes += sections[id].kind->longest_text(domain, &sections[id]);
    return (size_t)bytes;
}
