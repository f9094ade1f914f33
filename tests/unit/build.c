/* Building users' code: what is refused, and when a build is made again. */
#include "fake.h"

#include "executors/build/build.h"

static gf_path folder;

static int use_own_cache(void **state) {
    (void)state;
    return !gf_scratch_folder(&folder, "test", &why) || setenv("XDG_CACHE_HOME", folder.s, 1);
}

static bool build(gf_code *code, const char *name) {
    return gf_code_add(code, GF_SOURCE, gf_join(folder.s, name).s, &why) &&
           gf_build_codes(&code, 1, (gf_build_plan){"marks", gf_default_resources.memory, NULL},
                          &why);
}

static gf_path built_program(const char *name) {
    GF_AUTO(gf_code) code = {0};
    assert_ok(build(&code, name));
    assert_true(code.build_count == 2 && code.builds[0].is_instrumented &&
                !code.builds[1].is_instrumented);
    return gf_pathf("%s", code.builds[0].plain.items[0]);
}

TEST(a_build_is_reused_until_a_header_changes) {
    put_file(folder.s, "a.c", "#include \"parts/a.h\"\nint main(void) { return CODE; }\n");
    put_file(folder.s, "parts/a.h", "#define CODE 0\n");
    gf_path first = built_program("a.c");
    assert_string_equal(built_program("a.c").s, first.s);
    put_file(folder.s, "parts/a.h", "#define CODE 1\n");
    assert_string_not_equal(built_program("a.c").s, first.s);
}

TEST(what_cannot_be_built_is_refused_with_its_cause) {
    static const char *const rows[][3] = {{"b.c", "int main(", "does not build"},
                                          {"b.go", "", "the name must end in one of .c "},
                                          {"gone.c", NULL, "no such file"}};
    for (size_t i = 0; i < GF_COUNT(rows); i++) {
        GF_AUTO(gf_code) code = {0};
        if (rows[i][1])
            put_file(folder.s, rows[i][0], rows[i][1]);
        assert_false(build(&code, rows[i][0]));
        assert_non_null(strstr(why.message, rows[i][2]));
    }
}

TEST(a_command_names_its_files_by_absolute_paths_and_goes_by_the_first) {
    GF_AUTO(gf_code) code = {0};
    gf_path script = put_file(folder.s, "mine.sh", "");
    assert_ok(gf_code_add(&code, GF_COMMAND, "sh", &why));
    assert_ok(gf_code_add(&code, GF_COMMAND, "-e", &why));
    assert_ok(gf_code_add(&code, GF_COMMAND, script.s, &why));
    assert_int_equal(code.words.items[0][0], '/');
    assert_string_equal(code.words.items[1], "-e");
    assert_string_equal(gf_code_name(&code), "mine.sh");
    assert_false(gf_code_add(&code, GF_SOURCE, script.s, &why));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_build_is_reused_until_a_header_changes),
        cmocka_unit_test(what_cannot_be_built_is_refused_with_its_cause),
        cmocka_unit_test(a_command_names_its_files_by_absolute_paths_and_goes_by_the_first),
    };
    return cmocka_run_group_tests(tests, use_own_cache, NULL);
}
