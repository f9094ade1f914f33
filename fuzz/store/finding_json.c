/* Each type of field has a write_TYPE and a read_TYPE. */
#include "store/finding_json.h"

#include "store/config_json.h"

#include <inttypes.h>

static json_t *write_string(char *const *string) {
    return gf_json_string(*string ? *string : "");
}

static void read_string(char **string, const json_t *json) {
    *string = gf_strdup(json_is_string(json) ? json_string_value(json) : "");
}

static json_t *write_names(const gf_list *names) {
    json_t *list = json_array();
    for (size_t i = 0; i < names->count; i++)
        json_array_append_new(list, write_string(&names->items[i]));
    return list;
}

static json_t *write_optional(char *const *string) {
    return *string ? write_string(string) : NULL;
}

static void read_optional(char **string, const json_t *json) {
    if (json)
        read_string(string, json);
}

static void read_kind(gf_kind *kind, const json_t *json) {
    *kind = json_is_string(json) ? gf_kind_named(json_string_value(json)) : GF_PASS;
}

/* As strings, since JSON's numbers hold no 64 bits. */
static uint64_t read_unsigned(const json_t *json, int base) {
    return json_is_string(json) ? strtoull(json_string_value(json), NULL, base) : 0;
}

json_t *gf_stored_trace_to_json(const gf_stored_trace *trace) {
    json_t *frames = json_array();
    for (size_t i = 0; i < trace->count; i++) {
        const struct gf_stored_frame *frame = &trace->frames[i];
        json_t *marks = frame->mark_count > 0 ? json_array() : NULL;
        for (int k = 0; k < frame->mark_count; k++)
            json_array_append_new(marks,
                                  json_pack("[ii]", frame->marks[k].row, frame->marks[k].column));
        struct gf_heat heat = frame->heat;
        json_t *of_heat = heat.is_drawn ? json_pack("{si si si}", "top", heat.top, "left",
                                                    heat.left, "layer_rows", heat.layer_rows)
                                        : NULL;
        json_array_append_new(
            frames,
            json_pack("{so so* sb so so* so* so* so*}", "label", gf_json_string(frame->label.s),
                      "item", *frame->item.s ? gf_json_string(frame->item.s) : NULL, "wrong",
                      frame->wrong, "expected", gf_json_list(&frame->expected), "actual",
                      frame->has_actual ? gf_json_list(&frame->actual) : NULL, "by_cell",
                      frame->by_cell ? json_true() : NULL, "marks", marks, "heat", of_heat));
    }
    return json_pack("{sI sI so so* so*}", "top", (json_int_t)trace->top, "left",
                     (json_int_t)trace->left, "frames", frames, "drawing",
                     trace->drawing.count ? gf_json_list(&trace->drawing) : NULL, "hides_rounding",
                     trace->hides_rounding ? json_true() : NULL);
}

static void read_trace(gf_stored_trace *trace, const json_t *json) {
    const json_t *frames = json_object_get(json, "frames");
    trace->top = (size_t)gf_json_count(json, "top");
    trace->left = (size_t)gf_json_count(json, "left");
    gf_json_to_list(&trace->drawing, json_object_get(json, "drawing"));
    trace->hides_rounding = json_is_true(json_object_get(json, "hides_rounding"));
    for (size_t i = 0; i < json_array_size(frames); i++) {
        const json_t *stored = json_array_get(frames, i);
        struct gf_stored_frame *frame = GF_APPEND(trace->frames, trace->count);
        frame->label = gf_namef("%s", gf_json_get(stored, "label"));
        frame->item = gf_json_name(stored, "item");
        frame->wrong = json_is_true(json_object_get(stored, "wrong"));
        frame->by_cell = json_is_true(json_object_get(stored, "by_cell"));
        const json_t *marks = json_object_get(stored, "marks");
        for (struct gf_mark *mark = frame->marks;
             frame->mark_count < GF_MOST_MARKS &&
             json_unpack(json_array_get(marks, (size_t)frame->mark_count), "[ii]", &mark->row,
                         &mark->column) == 0;
             mark++)
            frame->mark_count++;
        struct gf_heat *heat = &frame->heat;
        heat->is_drawn =
            json_unpack(json_object_get(stored, "heat"), "{si si si}", "top", &heat->top, "left",
                        &heat->left, "layer_rows", &heat->layer_rows) == 0;
        frame->has_actual = json_object_get(stored, "actual") != NULL;
        gf_json_to_list(&frame->expected, json_object_get(stored, "expected"));
        gf_json_to_list(&frame->actual, json_object_get(stored, "actual"));
    }
}

void gf_add_hints_to_json(json_t *json, const gf_hints *hints) {
    if (hints->are_lines_ranked)
        gf_json_array_at(json, "suspect_lines");
    for (size_t i = 0; i < hints->suspect_count; i++) {
        const struct gf_suspect *each = &hints->suspects[i];
        json_array_append_new(gf_json_array_at(json, "suspect_lines"),
                              json_pack("{so si so so*}", "file", gf_json_string(each->file),
                                        "line", each->line, "text", gf_json_string(each->text),
                                        "hint", *each->hint ? gf_json_string(each->hint) : NULL));
    }
    if (hints->masked_case.size > 0)
        json_object_set_new(json, "masked_case", gf_json_string(hints->masked_case.data));
}

static json_t *write_hints(const gf_hints *hints) {
    json_auto_t *json = json_object();
    gf_add_hints_to_json(json, hints);
    return json_object_size(json) > 0 ? json_incref(json) : NULL;
}

static void read_hints(gf_hints *hints, const json_t *json) {
    const json_t *lines = json_object_get(json, "suspect_lines");
    hints->are_lines_ranked = lines != NULL;
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const json_t *each = json_array_get(lines, i);
        *GF_APPEND(hints->suspects, hints->suspect_count) = (struct gf_suspect){
            gf_strdup(gf_json_get(each, "file")), (int)gf_json_count(each, "line"),
            gf_strdup(gf_json_get(each, "text")), gf_strdup(gf_json_get(each, "hint"))};
    }
    gf_text_puts(&hints->masked_case, gf_json_get(json, "masked_case"));
}

#define write_kind(kind) json_string(gf_kind_name(*(kind)))

#define write_flag(flag) json_boolean(*(flag))
#define write_count(count) json_integer(*(count))
#define write_step(step) ((step)->is_known ? json_integer((step)->number) : NULL)
#define write_decimal(number) json_sprintf("%" PRIu64, *(number))
#define write_hash(hash) json_sprintf("%016" PRIx64, *(hash))
#define write_config gf_config_to_json
#define write_trace gf_stored_trace_to_json

#define read_names gf_json_to_list
#define read_flag(flag, json) (*(flag) = json_is_true(json))
#define read_count(count, json) (*(count) = json_integer_value(json))
#define read_step(step, json) (*(step) = (gf_field_step){(json) != NULL, json_integer_value(json)})
#define read_decimal(number, json) (*(number) = read_unsigned(json, 10))
#define read_hash(hash, json) (*(hash) = read_unsigned(json, 16))
#define read_config gf_config_from_json

json_t *gf_finding_to_json(const gf_finding *finding, bool only_listed) {
    json_t *json = only_listed ? json_object() : json_pack("{si}", "version", GF_FINDING_VERSION);
#define FIELD(type, member, key, listed)                                                           \
    if ((listed) || !only_listed)                                                                  \
        json_object_set_new(json, key, write_##type(&finding->member));
#include "store/finding_fields.def"
#undef FIELD
    if (only_listed)
        gf_add_hints_to_json(json, &finding->hints);
    return json;
}

void gf_finding_from_json(gf_finding *finding, const json_t *json) {
#define FIELD(type, member, key, listed) read_##type(&finding->member, json_object_get(json, key));
#include "store/finding_fields.def"
#undef FIELD
}
