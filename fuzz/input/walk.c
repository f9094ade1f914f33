#include "input/walk.h"

gf_fitting gf_unmet(gf_walk *walk, const char *key) {
    walk->unmet = key;
    return GF_DOES_NOT_FIT;
}

bool gf_choices_of(gf_choices *choices, gf_walk *walk, int variable) {
    const gf_variable *v = &walk->layout->variables[variable];
    const gf_range *in_force = &walk->domain->limits[variable];
    *choices = (gf_choices){in_force->min, in_force->max, 1};
    if (!v->has_dependent_limits)
        return true;
    if (!gf_evaluate(&choices->min, &walk->known, v->least) ||
        !gf_evaluate(&choices->max, &walk->known, v->most) ||
        !gf_evaluate(&choices->step, &walk->known, v->step))
        return false;
    choices->max = gf_min(choices->max, in_force->max);
    if (choices->min > choices->max || choices->step < 1)
        return false;
    choices->max = gf_choice_at(choices, gf_last_choice(choices));
    return true;
}
