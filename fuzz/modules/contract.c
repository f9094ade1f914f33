#include "modules/contract.h"

bool gf_check_functions(gf_model_functions has, const gf_layout *layout, gf_error *error) {
    bool has_steps = gf_has_steps(layout);
    if (!layout->moves && (has.moves || has.move_name || (has.undo && !has_steps)))
        return gf_fail(error,
                       "has a gridfuzz_%s that would never run; give the description a repeat with "
                       "\"moves\": true",
                       has.moves       ? "moves"
                       : has.move_name ? "move_name"
                                       : "undo");
    if (has.undo && !has.show && !has.moves)
        return gf_fail(error,
                       "has a gridfuzz_undo, but no view and no list of moves to hold it to");
    if (has_steps && !has.step)
        return gf_fail(error, "defines no gridfuzz_step, but the description has %s",
                       layout->moves ? "moves" : "a \"clock\"");
    return !has.step || has_steps ||
           gf_fail(error, "has a gridfuzz_step that would never run; give the description a repeat "
                          "with \"moves\": true, or a \"clock\"");
}

bool gf_check_sides(gf_model_functions subject, gf_model_functions reference, gf_error *error) {
    if (subject.show != reference.show)
        return gf_fail(error, "defines %s gridfuzz_show, and the reference %s",
                       subject.show ? "a" : "no", subject.show ? "none" : "one");
    return !subject.moves || reference.moves || reference.legal ||
           gf_fail(
               error,
               "lists its moves, but the reference has neither gridfuzz_moves nor gridfuzz_legal");
}

bool gf_compares_legality(gf_model_functions subject, gf_model_functions reference,
                          const gf_layout *layout) {
    return layout->moves && (subject.legal || subject.moves) && !(subject.moves && reference.moves);
}
