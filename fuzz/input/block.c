/* Walking and writing the sections of a block. */
#include "input/arrays.h"
#include "input/constraints.h"

static void bind(gf_walk *walk, const gf_section *section, gf_case *part) {
    for (int i = 0; i < section->variable_count; i++)
        walk->known.values[section->first_variable + i] = part ? &part->header[i] : NULL;
    if (section->kind == &gf_grid_kind)
        walk->known.grids[section->grid] = part;
}

/* Only a stride and an output have sizes that no section has seen to. */
static bool arrays_have_sizes(gf_walk *walk) {
    const gf_layout *layout = walk->layout;
    for (const gf_array *array = layout->arrays; array < layout->arrays + layout->array_count;
         array++) {
        gf_array_size size;
        if ((array->stride || array->grid == GF_NONE) &&
            !gf_size_array(&size, &walk->known, array)) {
            walk->unmet = walk->known.fault ? walk->known.fault_key : array->key;
            return false;
        }
    }
    return true;
}

/* `made` is the last section that has been through `mode`; up to it, they are only fitted. */
static gf_fitting walk_once(gf_walk *walk, int owner, gf_case *block, gf_walk_mode mode,
                            int *made) {
    const gf_layout *layout = walk->layout;
    gf_constraint_set met = 0;
    for (int id = layout->sections[owner].first; id; id = layout->sections[id].next) {
        gf_instance instance = gf_instance_of(walk->domain, id, block);
        bind(walk, instance.section, instance.part);
        gf_walk_mode now = id > *made ? mode : GF_FIT;
        gf_fitting fitting = instance.section->kind->walk[now](walk, &instance);
        *made = (int)gf_max(*made, id);
        if (fitting != GF_FITS)
            return fitting;
        for (int i = 0; i < layout->constraint_count; i++) {
            if (layout->constraints[i].section != id)
                continue;
            bool holds = gf_holds(walk, i);
            if (!holds)
                walk->unmet = layout->constraints[i].key;
            if (!holds && (mode >= GF_PARSE || !gf_make_hold(walk, owner, i, met)))
                return GF_DOES_NOT_FIT;
            if ((now == GF_GENERATE && gf_try_an_edge(walk, owner, i, met)) || !holds)
                return GF_FIT_AGAIN;
            met |= (gf_constraint_set)1 << i;
        }
    }
    if (owner == 0 && !arrays_have_sizes(walk))
        return GF_DOES_NOT_FIT;
    gf_take_values(walk, met);
    return GF_FITS;
}

bool gf_walk_block(gf_walk *walk, int owner, gf_case *block, gf_walk_mode mode) {
    const gf_layout *layout = walk->layout;
    size_t tuples = walk->tuples.count;
    int64_t size = walk->size;
    int64_t rounds = walk->rounds;
    int made = 0;
    gf_fitting fitting = GF_FIT_AGAIN;
    gf_case_set_parts(block, (size_t)layout->sections[owner].part_count);
    for (int left = 3 + 2 * layout->constraint_count; left > 0 && fitting == GF_FIT_AGAIN; left--) {
        walk->size += layout->sections[owner].part_count;
        fitting = walk_once(walk, owner, block, mode, &made);
        if (fitting != GF_FITS) {
            gf_tuples_keep_first(&walk->tuples, tuples);
            walk->effort += walk->size - size;
            walk->size = size;
            walk->rounds = rounds;
        }
    }
    for (int id = layout->sections[owner].first; id; id = layout->sections[id].next)
        bind(walk, &layout->sections[id], NULL);
    return fitting == GF_FITS;
}

bool gf_walk_case(gf_walk *walk, const gf_domain *domain, gf_case *c, gf_walk_mode mode) {
    walk->domain = domain;
    walk->layout = walk->known.layout = &domain->layout;
    /* Generating and enumerating write over all that a case of its layout holds, and keep the
     * memory. */
    if (mode != GF_FIT &&
        (domain->layout.is_shape ? c->parts != NULL : mode == GF_DECODE || mode == GF_PARSE))
        gf_case_free(c);
    if (mode != GF_FIT)
        memset(c->header, 0, sizeof c->header);
    bool fits = gf_walk_block(walk, 0, c, mode);
    if (domain->layout.constraint_count > 0)
        gf_tuples_free(&walk->tuples);
    if (!fits || walk->size <= domain->max_cells || mode == GF_PARSE)
        return fits;
    walk->unmet = "input";
    return false;
}

void gf_write_block(gf_text *text, const gf_domain *domain, int owner, const gf_case *block) {
    for (int id = domain->layout.sections[owner].first; id; id = domain->layout.sections[id].next) {
        gf_instance instance = gf_instance_of(domain, id, block);
        instance.section->kind->write(text, &instance);
    }
}
