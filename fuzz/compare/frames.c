#include "compare/frames.h"

gf_frame *gf_add_frame(gf_trace *trace, gf_span label, gf_span expected, const gf_span *actual,
                       bool wrong) {
    if (wrong && trace->first_wrong == 0)
        trace->first_wrong = trace->count;
    gf_frame *frame = GF_APPEND(trace->frames, trace->count);
    frame->label = gf_namef("%.*s", (int)label.size, label.data);
    gf_text_add(&frame->expected, expected.data, expected.size);
    frame->has_actual = actual != NULL;
    if (actual)
        gf_text_add(&frame->actual, actual->data, actual->size);
    frame->wrong = wrong;
    return frame;
}

void gf_trace_free(gf_trace *trace) {
    for (size_t i = 0; i < trace->count; i++) {
        gf_text_free(&trace->frames[i].expected);
        gf_text_free(&trace->frames[i].actual);
    }
    free(trace->frames);
    gf_text_free(&trace->drawing);
    *trace = (gf_trace){0};
}
