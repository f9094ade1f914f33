#include "executors/models/contract.h"

#include "executors/build/shared_libraries.h"
#include "input/domain.h"
#include "modules/contract.h"

gf_model_functions gf_functions_of(const gf_code *code) {
    const gf_list *all = &code->functions;
    return (gf_model_functions){gf_list_has(all, "legal"), gf_list_has(all, "step"),
                                gf_list_has(all, "show"),  gf_list_has(all, "moves"),
                                gf_list_has(all, "undo"),  gf_list_has(all, "move_name")};
}

/* Loading would refuse it too, but only once a run has begun. */
static bool check_functions(const gf_code *code, const gf_code *reference, const gf_layout *layout,
                            gf_error *error) {
    gf_error lapse;
    return !code->is_model ||
           (gf_check_functions(gf_functions_of(code), layout, &lapse) &&
            (!reference->is_model ||
             gf_check_sides(gf_functions_of(code), gf_functions_of(reference), &lapse))) ||
           gf_fail(error, "%s: %s", gf_code_name(code), lapse.message);
}

/* Other code would pass with these keys unheeded. */
static bool check_arrays(const gf_code *code, const gf_simulation *sim, gf_error *error) {
    const gf_layout *layout = sim->shape.layout;
    for (int i = 0; gf_is_given(code) && !code->call && layout && i < layout->array_count; i++)
        if (layout->arrays[i].grid == GF_NONE ||
            (layout->arrays[i].stride && (!code->is_model || code->builds->is_native)))
            return gf_fail(error, "%s.json: %s%s: is for code with a \"call\", and %s has none",
                           sim->name, layout->arrays[i].key,
                           layout->arrays[i].grid == GF_NONE ? "" : ".stride", gf_code_name(code));
    return true;
}

bool gf_check_calls(const gf_code *reference, const gf_code *subject, gf_error *error) {
    bool has_own_code = gf_is_given(reference) && reference->kind != GF_REVISION;
    return !has_own_code || !gf_is_given(subject) || !reference->call == !subject->call ||
           gf_fail(error, "%s has a \"call\", so %s needs one too, in the description",
                   gf_code_name(reference->call ? reference : subject),
                   gf_code_name(reference->call ? subject : reference));
}

bool gf_check_models(const gf_code *reference, const gf_code *subject, const gf_simulation *sim,
                     bool has_checker, gf_error *error) {
    const gf_code *model = reference->is_model ? reference : subject;
    const gf_code *other = reference->is_model ? subject : reference;
    gf_domain domain;
    if (!check_arrays(reference, sim, error) || !check_arrays(subject, sim, error))
        return false;
    if (!model->is_model)
        return true;
    if (other->kind != GF_OWN && !other->is_model)
        return gf_fail(error, "%s is a model and %s is not; a view cannot be held to printed text",
                       gf_code_name(model), gf_code_name(other));
    if (has_checker)
        return gf_fail(error,
                       "a checker judges printed text, and %s is a model; let it show only "
                       "what must agree",
                       gf_code_name(model));
    if (!gf_domain_init(&domain, sim, GF_SCOPE_JUDGE, NULL, error) ||
        !check_functions(model, reference, &domain.layout, error) ||
        !check_functions(other, reference, &domain.layout, error))
        return false;
    return !other->is_model || gf_check_libraries_are_apart(reference, subject, error);
}
