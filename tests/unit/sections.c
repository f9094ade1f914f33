/* Over random descriptions of version 2, every case is legal and survives a round trip. Legal means
 * that people's reader takes it, which checks each limit and requirement and repairs nothing. */
#include "pieces.h"
#include "unit.h"

#include "description/description.h"
#include "input/codec.h"
#include "input/generate.h"
#include "input/reader.h"
#include "input/shrink.h"

enum { DESCRIPTIONS = 250, CASES = 12 };

static const piece pieces[] = {
    {"~a@ b@~", "~a@~: [-5, ~N*M~], ~b@~: [~a@~, 90, 3]"},
    {"~w@ x@~",
     "~w@~: {~of~: [~L~, ~D~, ~U+~, -1]}, ~x@~: {~min~: -2.5, ~max~: 1e9, ~real~: true}"},
    {"{~grid~: ~G@~, ~rows~: ~N~, ~columns~: ~M~, ~cells~: [~.~, ~#~], ~connected~: ~#~}", ""},
    {"{~grid~: ~G@~, ~rows~: ~N~, ~columns~: ~N~, ~cells~: {~min~: -1, ~max~: ~M~}, ~separator~: ~ "
     "~,"
     " ~counts~: {~0 1~: [1, ~N~]}}",
     ""},
    {"{~grid~: ~G@~, ~rows~: ~N+2~, ~columns~: 4, ~cells~: [0, 1, 2], ~border~: 1}, {~repeat~: 1,"
     " ~input~: [~r@ c@~], ~require~: ~G@[r@][c@] != 1~}",
     "~r@~: [0, ~N+1~], ~c@~: [0, 3]"},
    {"{~grid~: ~G@~, ~layers~: ~M~, ~rows~: 2, ~columns~: ~N~, ~cells~: [0, 1], ~separator~: ~,~}",
     ""},
    {"{~grid~: ~G@~, ~rows~: ~M~, ~columns~: 2, ~cells~: {~min~: -1, ~max~: 1, ~real~: true}}", ""},
    {"{~grid~: ~G@~, ~layers~: 2, ~rows~: ~M~, ~columns~: ~N~, ~type~: ~float32~, ~special~: true}",
     ""},
    {"{~grid~: ~G@~, ~rows~: ~M~, ~columns~: ~N~, ~type~: ~uint64~}", ""},
    {"{~grid~: ~G@~, ~rows~: ~M+2~, ~columns~: 3, ~type~: ~int16~, ~cells~: {~min~: -9}, ~border~: "
     "300}",
     ""},
    {"~k@~, {~repeat~: ~k@~, ~input~: [~r@ c@ z@~], ~distinct~: [~r@ c@~, ~z@~]}",
     "~k@~: [0, ~N*M~], ~r@~: [1, ~N~], ~c@~: [1, ~M~], ~z@~: [1, 30]"},
    {"~k@~, {~repeat~: ~k@~, ~input~: [~t@~], ~inline~: true, ~increasing~: ~t@~}",
     "~k@ t@~: [0, 9]"},
    {"~k@~, {~repeat~: ~k@~, ~input~: [~f@ t@~]}",
     "~k@~: [0, 70], ~f@~: [-2, 9], ~t@~: {~of~: [~a~, ~b~]}"},
    {"{~repeat~: [0, 5], ~until~: ~0 0~, ~input~: [~p@ q@~], ~require~: [~p@ <= q@~]}",
     "~p@ q@~: [0, 2]"},
    {"{~repeat~: ~M~, ~distinct~: ~v@~, ~input~: [{~repeat~: ~N~, ~inline~: true, ~input~: "
     "[~v@~]}]}",
     "~v@~: [1, ~N*M~]"},
};

/* Half of them hold several test cases. */
static gf_text random_description(gf_rng *rng) {
    GF_AUTO(gf_text) limits = {0};
    gf_text text = {0};
    bool several = gf_one_in(rng, 2);
    add_filled(&text,
               several ? "{~version~: 2, ~input~: [~T~, {~repeat~: ~T~, ~input~: [~N M~"
                       : "{~version~: 2, ~input~: [~T N M~",
               0);
    add_pieces(&text, &limits, rng, pieces, GF_COUNT(pieces), 4);
    gf_text_printf(&text, "%s], \"limits\": {\"T\": [1, 3], \"N M\": [1, %d]%s}}",
                   several ? "]}" : "", gf_between(rng, 1, 7), gf_string(&limits));
    return text;
}

static bool survives(void *context, gf_case *c) {
    const gf_domain *domain = context;
    GF_AUTO(gf_text) text = {0};
    GF_AUTO(gf_case) again = {0};
    gf_lines lines;
    gf_error error;
    gf_encode(&text, domain, c);
    gf_lines_of_memory(&lines, "case", text.data, text.size);
    if (!gf_read_case(&again, &lines, domain, &error))
        fail_msg("%s\n%s", error.message, text.data);
    gf_lines_close(&lines);
    if (!gf_case_equal(&again, c) || !gf_contains(domain, c))
        fail_msg("another case is read, or it is not legal:\n%s", text.data);
    gf_decode(&again, domain, text.data, text.size);
    assert_true(gf_case_equal(&again, c));
    assert_true(text.size <= gf_longest_text(domain));
    return gf_case_hash(c) % 3 == 0;
}

static void try_cases(gf_domain *domain, gf_rng *rng) {
    GF_AUTO(gf_case) c = {0};
    GF_AUTO(gf_case) other = {0};
    GF_AUTO(gf_text) text = {0};
    for (int i = 0; i < CASES; i++) {
        gf_generate_at(&other, rng, domain, gf_below(rng, GF_FULL_SCALE + 1));
        survives(domain, &other);
        gf_encode(&text, domain, &other);
        for (int k = gf_below(rng, 6); k >= 0; k--) {
            int at = gf_below(rng, (int)text.size);
            text.data[at] = (char)gf_below(rng, gf_one_in(rng, 2) ? 256 : 58);
        }
        gf_decode(&c, domain, text.data, text.size / (size_t)gf_between(rng, 1, 2));
        survives(domain, &c);
        gf_mutate(&c, rng, domain);
        survives(domain, &c);
        gf_cross(&c, &other, rng, domain);
        survives(domain, &c);
    }
    gf_shrink(&c, domain, survives, domain, gf_budget_of(GF_FOREVER));
    survives(domain, &c);
}

static void every_case_is_legal_and_survives_a_round_trip(void **state) {
    (void)state;
    gf_rng rng = {1};
    for (int i = 0; i < DESCRIPTIONS; i++) {
        GF_AUTO(gf_text) text = random_description(&rng);
        gf_error error;
        gf_domain domain;
        gf_description *d = gf_description_parse(text.data, "random.json", &error);
        if (!d || !gf_domain_init(&domain, &d->sim, GF_SCOPE_JUDGE, NULL, &error))
            fail_msg("%s\n%s", error.message, text.data);
        try_cases(&domain, &rng);
        gf_description_free(d);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_case_is_legal_and_survives_a_round_trip)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
