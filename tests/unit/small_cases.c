/* Over small random descriptions, enumeration gives every legal case once. The legal ones are found
 * apart from it, by giving people's reader every text, a line at a time. */
#include "pieces.h"
#include "unit.h"

#include "description/description.h"
#include "input/reader.h"
#include "input/small_cases.h"
#include "support/hashset.h"
#include "support/mapping.h"

#include <sys/mman.h>

enum { DESCRIPTIONS = 60, MOST_CASES = 1500 };

/* No line has more than two values, each from 0 to 2. */
static const piece pieces[] = {
    {"~a@ b@~", "~a@~: [0, ~N~], ~b@~: [~a@~, 2]"},
    {"~a@~", "~a@~: [0, 2, 2]"},
    {"~w@~", "~w@~: {~of~: [2, 0]}"},
    {"{~grid~: ~G@~, ~rows~: ~N~, ~columns~: ~M~, ~cells~: [0, 1], ~separator~: ~ ~, ~connected~: "
     "1}",
     ""},
    {"{~grid~: ~G@~, ~rows~: ~M~, ~columns~: ~N~, ~cells~: [0, 1, 2], ~separator~: ~ ~, ~counts~: "
     "{~2~: [1, 1], ~1~: [0, ~N~]}}",
     ""},
    {"{~grid~: ~G@~, ~rows~: 1, ~columns~: ~N~, ~cells~: {~min~: 0, ~max~: ~M~}, ~separator~: ~ ~}",
     ""},
    {"{~grid~: ~G@~, ~layers~: ~M~, ~rows~: 1, ~columns~: ~N~, ~cells~: [0, 2], ~separator~: ~ ~}",
     ""},
    {"{~grid~: ~G@~, ~rows~: ~N~, ~columns~: 2, ~cells~: [0, 1], ~separator~: ~ ~}, {~repeat~: 1, "
     "~input~: [~r@ c@~], ~require~: ~G@[r@][c@] != 1~}",
     "~r@~: [0, ~N-1~], ~c@~: [0, 1]"},
    {"~k@~, {~repeat~: ~k@~, ~input~: [~r@ c@~], ~distinct~: [~r@ c@~]}",
     "~k@~: [0, 2], ~r@~: [1, ~N~], ~c@~: [1, ~M~]"},
    {"~k@~, {~repeat~: ~k@~, ~input~: [~t@~], ~inline~: true, ~increasing~: ~t@~}",
     "~k@~: [1, 2], ~t@~: [0, 2]"},
    {"{~repeat~: [0, 2], ~until~: ~0 0~, ~input~: [~p@ q@~], ~require~: [~p@ < q@~]}",
     "~p@ q@~: [0, 2]"},
    {"{~repeat~: ~M~, ~input~: [~n@~, {~repeat~: ~n@~, ~input~: [~v@~]}]}",
     "~n@~: [0, 1], ~v@~: [1, ~N~]"},
};

static gf_text random_description(gf_rng *rng) {
    GF_AUTO(gf_text) limits = {0};
    gf_text text = {0};
    add_filled(&text, "{~version~: 2, ~input~: [~N M~", 0);
    add_pieces(&text, &limits, rng, pieces, GF_COUNT(pieces), 2);
    gf_text_printf(&text, "], \"limits\": {\"N\": [1, 2], \"M\": [1, %d]%s}}",
                   gf_between(rng, 1, 2), gf_string(&limits));
    return text;
}

/* Returns true if more lines may make a case of it. */
static bool read_text(gf_hashset *legal, const gf_domain *domain, const char *text) {
    GF_AUTO(gf_case) c = {0};
    GF_AUTO(gf_text) clean = {0};
    gf_lines lines;
    gf_error error;
    gf_lines_of_memory(&lines, "case", text, strlen(text));
    bool is_read = gf_read_case(&c, &lines, domain, &error);
    gf_lines_close(&lines);
    if (!is_read)
        return strstr(error.message, "input ends") != NULL;
    gf_encode(&clean, domain, &c);
    gf_hashset_add(legal, gf_hash(clean.data, clean.size));
    return strcmp(clean.data, text) != 0 && gf_starts_with(clean.data, text);
}

static gf_hashset all_legal_cases(const gf_domain *domain) {
    gf_hashset legal = {0};
    GF_AUTO(gf_list) starts = {0};
    gf_list_add(&starts, "");
    for (size_t i = 0; i < starts.count; i++) {
        for (int line = 0; line < 12; line++) {
            gf_name text = line < 3
                               ? gf_namef("%s%d\n", starts.items[i], line)
                               : gf_namef("%s%d %d\n", starts.items[i], line / 3 - 1, line % 3);
            if (read_text(&legal, domain, text.s))
                gf_list_add(&starts, text.s);
        }
    }
    return legal;
}

/* Returns true if the cases were few enough. */
static bool lists_each_once(const gf_domain *domain, const char *description) {
    gf_small_cases *list = gf_map_zeros(sizeof *list);
    GF_AUTO(gf_hashset) seen = {0};
    gf_list_small_cases(list, domain, MOST_CASES, MOST_CASES / 10);
    GF_AUTO(gf_hashset) legal = all_legal_cases(domain);
    for (int64_t i = 0; i < list->count; i++) {
        gf_span text = gf_small_case(list, i);
        uint64_t hash = gf_hash(text.data, text.size);
        if (!gf_hashset_add(&seen, hash) || !gf_hashset_has(&legal, hash))
            fail_msg("it comes twice, or is not legal:\n%.*s%s", (int)text.size, text.data,
                     description);
    }
    bool is_complete = list->is_complete;
    if (is_complete != (legal.count <= MOST_CASES) || (is_complete && seen.count != legal.count))
        fail_msg("%zu are listed, of %zu:\n%s", seen.count, legal.count, description);
    munmap(list, sizeof *list);
    return is_complete;
}

TEST(every_legal_case_comes_once) {
    gf_rng rng = {1};
    int complete = 0;
    for (int i = 0; i < DESCRIPTIONS; i++) {
        GF_AUTO(gf_text) text = random_description(&rng);
        gf_error error;
        gf_domain domain;
        gf_description *d = gf_description_parse(text.data, "random.json", &error);
        if (!d || !gf_domain_init(&domain, &d->sim, GF_SCOPE_JUDGE, NULL, &error))
            fail_msg("%s\n%s", error.message, text.data);
        complete += lists_each_once(&domain, text.data);
        gf_description_free(d);
    }
    assert_between(complete, DESCRIPTIONS * 3 / 4, DESCRIPTIONS);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_legal_case_comes_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
