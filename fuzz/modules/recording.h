/* Taking down what a model shows. compare/views.h has the format. */
#ifndef GRIDFUZZ_RECORDING_H
#define GRIDFUZZ_RECORDING_H

#include "compare/views.h"
#include "modules/module.h"
#include "modules/move_set.h"
#include "runtime/protocol.h"

enum { GF_MOST_VIEW_BYTES = 256 << 20 };

/* The views of one case. They never move, so what a model is given to fill stays where it is. */
typedef struct {
    volatile uint64_t size; /* of those that are whole */
    uint64_t last_at;       /* where the last of them begins */
    gf_claims claims;
    uint32_t edge_count; /* a host's, for its caller */
    uint32_t edges[GF_COVERAGE_SIZE];
    _Alignas(int64_t) char data[GF_MOST_VIEW_BYTES];
} gf_recording;

static inline gf_span gf_recorded_views(const gf_recording *recording) {
    return (gf_span){recording->data, gf_shorter(recording->size, GF_MOST_VIEW_BYTES)};
}

/* Adds the view that the model shows now. */
void gf_record_view(gf_recording *recording, const gf_module *module, gf_current_input *current);
/* To the view that a model is showing. The caller fills its cells. */
gf_item *gf_add_item(gf_view *view, const char *name, gf_item_type type, gf_element element,
                     int rows, int columns);
/* Adds an item about moves to the last view. */
void gf_record_moves(gf_recording *recording, gf_item_type type, const gf_move_set *moves,
                     gf_current_input *current);

#endif
