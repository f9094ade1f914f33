/* UTF-16, where a character is broken or lies across two reads. */
#include "unit.h"

#include "support/lines.h"

static void assert_last_line(const gf_text *bytes, const char *expected) {
    GF_AUTO(gf_text) last = {0};
    gf_lines lines;
    gf_error error;
    gf_lines_of_memory(&lines, "input", bytes->data, bytes->size);
    while (gf_lines_next(&lines, &error) == GF_LINE)
        gf_text_copy(&last, &lines.line);
    gf_lines_close(&lines);
    assert_string_equal(gf_string(&last), expected);
}

TEST(a_broken_character_is_replaced_and_the_rest_is_read) {
    static const char half_a_pair[] = "\xFF\xFE\x3D\xD8O\0\x2E";
    GF_AUTO(gf_text) bytes = {0};
    gf_text_add(&bytes, half_a_pair, sizeof half_a_pair - 1);
    assert_last_line(&bytes, "\uFFFDO\uFFFD");
}

TEST(a_pair_of_surrogates_may_lie_across_reads) {
    GF_AUTO(gf_text) bytes = gf_textf("\xFE\xFF");
    while (bytes.size < 256 * 1024 - 2)
        gf_text_add(&bytes, "\0\n", 2);
    gf_text_add(&bytes, "\xD8\x3D\xDC\xA3", 4);
    assert_last_line(&bytes, "\U0001F4A3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_broken_character_is_replaced_and_the_rest_is_read),
        cmocka_unit_test(a_pair_of_surrogates_may_lie_across_reads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
