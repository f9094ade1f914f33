#include "store/history.h"

#include "system/json.h"

enum { HISTORY_VERSION = 1, MOST_POINTS = 240 };

gf_read_status gf_history_read(gf_history *history, const char *path, gf_error *error) {
    json_auto_t *json = NULL;
    gf_read_status status = gf_json_read(&json, path, HISTORY_VERSION, error);
    const json_t *points = status == GF_READ ? json_object_get(json, "points") : NULL;
    for (size_t i = 0; i < json_array_size(points); i++) {
        const json_t *point = json_array_get(points, i);
        *GF_APPEND(history->points, history->count) =
            (gf_point){json_number_value(json_array_get(point, 0)),
                       json_integer_value(json_array_get(point, 1)),
                       json_integer_value(json_array_get(point, 2))};
    }
    return status;
}

void gf_history_add(gf_history *history, gf_point point) {
    if (history->count >= MOST_POINTS) {
        history->count = (history->count + 1) / 2;
        for (size_t i = 0; i < history->count; i++)
            history->points[i] = history->points[2 * i];
    }
    *GF_APPEND(history->points, history->count) = point;
}

json_t *gf_points_to_json(const gf_history *history) {
    json_t *points = json_array();
    for (size_t i = 0; i < history->count; i++) {
        const gf_point *point = &history->points[i];
        json_array_append_new(points, json_pack("[fII]", point->seconds, (json_int_t)point->cases,
                                                (json_int_t)point->situations));
    }
    return points;
}

bool gf_history_write(const gf_history *history, const char *path, gf_error *error) {
    json_auto_t *json =
        json_pack("{si so}", "version", HISTORY_VERSION, "points", gf_points_to_json(history));
    return gf_json_write(path, json, error);
}

void gf_history_free(gf_history *history) {
    free(history->points);
    *history = (gf_history){0};
}
