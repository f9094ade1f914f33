#include "input/layout.h"

void gf_layout_init(gf_layout *layout) {
    memset(layout, 0, sizeof *layout);
    layout->clock = GF_NONE;
    layout->section_count = layout->term_count = 1;
    layout->sections[0] = (gf_section){.key = "input", .most_instances = 1};
    memset(layout->grids[0].cell_of, GF_NO_CELL, sizeof layout->grids[0].cell_of);
}

gf_section *gf_add_section(gf_layout *layout, int parent, const gf_section_kind *kind) {
    gf_section *owner = &layout->sections[parent];
    bool has_own_part = kind == &gf_repeat_kind;
    int *link = &owner->first;
    for (; *link; link = &layout->sections[*link].next)
        has_own_part |= layout->sections[*link].kind == kind;
    *link = layout->section_count++;
    layout->sections[*link] = (gf_section){.kind = kind,
                                           .key = "",
                                           .parent = parent,
                                           .slot = has_own_part ? owner->part_count++ : GF_NONE,
                                           .most_instances = 1,
                                           .first_variable = layout->variable_count,
                                           .increasing = GF_NONE};
    return &layout->sections[*link];
}

gf_variable *gf_add_variable(gf_layout *layout, gf_section *line, gf_range range) {
    gf_variable *variable = &layout->variables[layout->variable_count++];
    *variable = (gf_variable){.range = range,
                              .section = layout->section_count - 1,
                              .place_in_line = line->variable_count++,
                              .grid = GF_NONE};
    return variable;
}

int64_t *gf_value_in(const gf_case *block, const gf_layout *layout, int variable) {
    const gf_variable *v = &layout->variables[variable];
    return &gf_part(block, &layout->sections[v->section])->header[v->place_in_line];
}

int gf_variable_of(const gf_layout *layout, gf_expression expression) {
    const gf_term *term = &layout->terms[expression];
    return term->op == GF_OP_NAME ? (int)term->number : GF_NONE;
}

bool gf_set_size(gf_case *block, const gf_layout *layout, const gf_section *section, int variable,
                 int64_t size) {
    if (variable == GF_NONE || layout->variables[variable].words ||
        layout->sections[layout->variables[variable].section].parent != section->parent)
        return false;
    *gf_value_in(block, layout, variable) = size;
    return true;
}

void gf_visit_blocks(const gf_layout *layout, int owner, const gf_case *block, int section,
                     gf_block_visitor *visit, void *context) {
    int way = section;
    while (way && layout->sections[way].parent != owner)
        way = layout->sections[way].parent;
    if (way == section) {
        visit(context, (gf_case *)block);
    } else if (way) {
        const gf_case *list = gf_part(block, &layout->sections[way]);
        for (size_t i = 0; i < list->part_count; i++)
            gf_visit_blocks(layout, way, &list->parts[i], section, visit, context);
    }
}

typedef struct {
    size_t seen, wanted;
    gf_case *found;
} search;

static void see(void *context, gf_case *block) {
    search *s = context;
    if (s->seen++ == s->wanted)
        s->found = block;
}

size_t gf_count_blocks(const gf_layout *layout, const gf_case *c, int section) {
    search s = {0};
    gf_visit_blocks(layout, 0, c, section, see, &s);
    return s.seen;
}

gf_case *gf_find_block(const gf_layout *layout, const gf_case *c, int section, size_t index) {
    search s = {.wanted = index};
    gf_visit_blocks(layout, 0, c, section, see, &s);
    return s.found;
}
