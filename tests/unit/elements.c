/* An array's elements as text. */
#include "unit.h"

#include "input/elements.h"

static void assert_round_trip(gf_element element, gf_bits bits) {
    GF_AUTO(gf_text) text = {0};
    gf_bits read = 0;
    gf_text_element(&text, element, bits);
    assert_true(text.size <= gf_widest_element(element));
    assert_true(gf_parse_element(&read, element, text.data, text.size));
    if (read != bits && !(gf_is_nan(element, bits) && gf_is_nan(element, read)))
        fail_msg("the %s %llx comes back from %s as %llx", gf_element_names[element],
                 (unsigned long long)bits, text.data, (unsigned long long)read);
}

/* Each random pattern also loses its low bits, and gets neighbours, to meet powers of two. */
TEST(every_element_survives_its_text_exactly) {
    gf_rng rng = {1};
    for (gf_element element = GF_INT8; element < GF_ELEMENTS; element++) {
        for (int i = 0; i < 20000; i++) {
            gf_bits bits = gf_random(&rng) >> gf_below(&rng, 2) * gf_below(&rng, 64);
            gf_bits round = bits & UINT64_MAX << gf_below(&rng, 8 * (int)gf_size_of(element));
            const gf_bits each[] = {bits, round - 1, round, round + 1};
            for (size_t k = 0; k < GF_COUNT(each); k++)
                assert_round_trip(element, each[k] & gf_all_bits(element));
        }
    }
}

TEST(a_number_outside_its_type_is_refused) {
    static const struct {
        gf_element element;
        const char *token;
    } outside[] = {{GF_INT8, "128"},
                   {GF_INT8, "-129"},
                   {GF_UINT8, "-1"},
                   {GF_UINT16, "1.5"},
                   {GF_UINT64, "-1"},
                   {GF_UINT64, "18446744073709551616"},
                   {GF_INT64, "9223372036854775808"},
                   {GF_FLOAT32, "1e39"},
                   {GF_FLOAT64, "1e309"},
                   {GF_FLOAT64, "1x"}};
    for (size_t i = 0; i < GF_COUNT(outside); i++) {
        gf_bits bits = 0;
        if (gf_parse_element(&bits, outside[i].element, outside[i].token, strlen(outside[i].token)))
            fail_msg("%s is taken as a %s", outside[i].token, gf_element_names[outside[i].element]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_element_survives_its_text_exactly),
                                       cmocka_unit_test(a_number_outside_its_type_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
