/* Over random descriptions, every case obeys its description. The rules are checked here on the
 * case's text and the JSON, and not by the harness's own idea of the domain. */
#include "unit.h"

#include "description/description.h"
#include "input/shrink.h"

enum { DESCRIPTIONS = 400, CASES = 20, MOST_SIDE = 16 };

static json_t *random_range(gf_rng *rng, int least, int most) {
    int low = gf_between(rng, least, (least + most) / 2);
    return json_pack("[ii]", low, gf_between(rng, low, most));
}

static void add_rules(json_t *json, gf_rng *rng, int lowest, int values) {
    for (int value = lowest; value < lowest + values && value < lowest + 4; value++)
        if (gf_one_in(rng, 3))
            json_object_set_new(gf_json_object_at(json, "counts"), gf_namef("%d", value).s,
                                random_range(rng, 0, gf_one_in(rng, 2) ? 5 : 60));
    if (gf_one_in(rng, 4))
        json_object_set_new(json, "border", json_integer(lowest + gf_below(rng, values)));
    while (gf_one_in(rng, 3) && json_array_size(json_object_get(json, "fixed")) < 4) {
        static const int places[] = {1, 2, 3, -1, -2};
        int row = places[gf_below(rng, 5)];
        int column = places[gf_below(rng, 5)];
        json_array_append_new(gf_json_array_at(json, "fixed"),
                              json_pack("{si si si}", "row", row, "column", column, "value",
                                        lowest + gf_below(rng, values)));
    }
}

static json_t *random_description(gf_rng *rng) {
    static const char *const sides[] = {"A", "B", "A", "B", "5"};
    bool spaced = gf_one_in(rng, 2);
    int lowest = spaced ? gf_between(rng, -3, 8) : 0;
    int values = gf_between(rng, 1, spaced && gf_one_in(rng, 2) ? 200 : 4);
    json_t *json = json_pack("{si ss ss s{si si}}", "version", 1, "header", "A K B", "separator",
                             spaced ? " " : "", "cells", "min", lowest, "max", lowest + values - 1);
    json_t *limits = gf_json_object_at(json, "limits");
    json_object_set_new(limits, "A", random_range(rng, 1, MOST_SIDE));
    json_object_set_new(limits, "B", random_range(rng, 1, MOST_SIDE));
    json_object_set_new(limits, "K", random_range(rng, -1000, 1000));
    json_object_set_new(json, "rows", json_string(sides[gf_below(rng, 5)]));
    json_object_set_new(json, "columns", json_string(sides[gf_below(rng, 5)]));
    add_rules(json, rng, lowest, values);
    return json;
}

typedef struct {
    const json_t *json;
    gf_domain domain;
    long header[3], rows, columns, cells[MOST_SIDE][MOST_SIDE];
} reading;

static void assert_within(long value, const json_t *range) {
    assert_true(value >= json_integer_value(json_array_get(range, 0)));
    assert_true(value <= json_integer_value(json_array_get(range, 1)));
}

static long side(const reading *r, const char *key) {
    char name = *gf_json_get(r->json, key);
    return name == 'A' ? r->header[0] : name == 'B' ? r->header[2] : 5;
}

static void read_text(reading *r, char *at) {
    static const char *const names[] = {"A", "K", "B"};
    for (int i = 0; i < 3; i++)
        assert_within(r->header[i] = strtol(at, &at, 10),
                      json_object_get(json_object_get(r->json, "limits"), names[i]));
    r->rows = side(r, "rows");
    r->columns = side(r, "columns");
    for (int row = 0; row < r->rows; row++) {
        assert_int_equal(*at++, '\n');
        for (int column = 0; column < r->columns; column++)
            r->cells[row][column] =
                *gf_json_get(r->json, "separator") ? strtol(at, &at, 10) : *at++ - '0';
    }
    assert_string_equal(at, "\n");
}

/* Returns how many cells have the value. */
static long assert_cells_and_count(const reading *r, long value) {
    const json_t *cells = json_object_get(r->json, "cells");
    long count = 0;
    for (int row = 0; row < r->rows; row++) {
        for (int column = 0; column < r->columns; column++) {
            long cell = r->cells[row][column];
            assert_true(cell >= gf_json_count(cells, "min") && cell <= gf_json_count(cells, "max"));
            bool on_rim = row == 0 || column == 0 || row == r->rows - 1 || column == r->columns - 1;
            if (on_rim && json_object_get(r->json, "border"))
                assert_int_equal(cell, gf_json_count(r->json, "border"));
            count += cell == value;
        }
    }
    return count;
}

static long place(const json_t *rule, const char *key, long length) {
    long at = gf_json_count(rule, key) > 0 ? gf_json_count(rule, key) - 1
                                           : gf_json_count(rule, key) + length;
    assert_between(at, 0, length - 1);
    return at;
}

static void assert_obeys(reading *r, const gf_case *c) {
    gf_text text = {0};
    gf_case again = {0};
    gf_encode(&text, &r->domain, c);
    gf_decode(&again, &r->domain, text.data, text.size);
    assert_true(gf_case_equal(&again, c));
    read_text(r, text.data);
    assert_cells_and_count(r, 0);
    json_t *counts = json_object_get(r->json, "counts");
    for (void *at = json_object_iter(counts); at; at = json_object_iter_next(counts, at))
        assert_within(assert_cells_and_count(r, strtol(json_object_iter_key(at), NULL, 10)),
                      json_object_iter_value(at));
    for (size_t i = 0; i < json_array_size(json_object_get(r->json, "fixed")); i++) {
        const json_t *rule = json_array_get(json_object_get(r->json, "fixed"), i);
        assert_int_equal(r->cells[place(rule, "row", r->rows)][place(rule, "column", r->columns)],
                         gf_json_count(rule, "value"));
    }
    gf_case_free(&again);
    gf_text_free(&text);
}

static bool fails_at_random(void *context, gf_case *candidate) {
    assert_obeys(context, candidate);
    return gf_case_hash(candidate) % 2;
}

static void exercise(reading *r, gf_rng *rng) {
    gf_case c = {0};
    gf_case other = {0};
    for (uint64_t index = 0; index < CASES; index++) {
        gf_generate(&c, &r->domain, rng->state, (int64_t)index * 15, GF_LONG_RUN);
        assert_obeys(r, &c);
        gf_mutate(&c, rng, &r->domain);
        assert_obeys(r, &c);
        uint64_t noise[] = {gf_random(rng), rng->state, rng->state >> 9};
        gf_decode(&other, &r->domain, (const char *)noise, index);
        assert_obeys(r, &other);
        gf_cross(&c, &other, rng, &r->domain);
        assert_obeys(r, &c);
    }
    assert_true(gf_shrink(&c, &r->domain, fails_at_random, r, gf_budget_of(1000)));
    gf_case_free(&c);
    gf_case_free(&other);
}

TEST(generated_mutated_and_shrunk_cases_obey_their_description) {
    gf_rng rng = {1};
    int accepted = 0;
    for (int i = 0; i < DESCRIPTIONS; i++) {
        gf_error error;
        json_t *json = random_description(&rng);
        gf_description *description = gf_description_of(json, "random.json", &error);
        reading r = {.json = json};
        if (description) {
            assert_true(gf_domain_init(&r.domain, &description->sim, GF_SCOPE_JUDGE, NULL, &error));
            exercise(&r, &rng);
            accepted++;
        } else if (!strstr(error.message, "counts: ") && !strstr(error.message, "fixed: ")) {
            fail_msg("%s", error.message);
        }
        gf_description_free(description);
        json_decref(json);
    }
    assert_between(accepted, DESCRIPTIONS / 2, DESCRIPTIONS - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generated_mutated_and_shrunk_cases_obey_their_description),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
