/* A libFuzzer target for every parser of the project. Each must survive any bytes, and whatever it
 * accepts must come back the same after it is written out and read again. */
#include "compare/answers.h"
#include "description/description.h"
#include "executors/build/toolchain_output.h"
#include "executors/ending.h"
#include "input/codec.h"
#include "input/generate.h"
#include "input/reader.h"
#include "input/registry.h"
#include "support/escape.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define require(condition) ((condition) ? (void)0 : abort())

static bool read_strictly(gf_case *c, const gf_domain *domain, const gf_text *text) {
    gf_lines lines;
    gf_error error = {""};
    gf_lines_of_memory(&lines, "input", gf_string(text), text->size);
    bool accepted = gf_read_case(c, &lines, domain, &error);
    require(accepted || gf_starts_with(error.message, "input:"));
    gf_lines_close(&lines);
    return accepted;
}

static void require_round_trips(const gf_domain *domain, const gf_case *c) {
    gf_text text = {0};
    gf_case again = {0};
    gf_encode(&text, domain, c);
    require(read_strictly(&again, domain, &text) && gf_case_equal(&again, c));
    gf_decode(&again, domain, text.data, text.size);
    require(gf_case_equal(&again, c) || !gf_contains(domain, c));
    if (domain->sim->to_url) {
        gf_text_truncate(&text, 0);
        domain->sim->to_url(&text, c);
        require(read_strictly(&again, domain, &text) && gf_case_equal(&again, c));
    }
    gf_case_free(&again);
    gf_text_free(&text);
}

/* People's reader with its links, the engines' reader, and the reader of pinned answers. */
static void try_readers(const gf_simulation *sim, const char *limits, const gf_text *input) {
    gf_domain domain;
    gf_error error;
    gf_case c = {0};
    require(gf_domain_init(&domain, sim, GF_SCOPE_OWN, limits, &error));
    if (read_strictly(&c, &domain, input))
        require_round_trips(&domain, &c);
    if (domain.max_cells <= 4096) {
        gf_decode(&c, &domain, input->data, input->size);
        require(gf_contains(&domain, &c));
        require_round_trips(&domain, &c);
    }
    GF_AUTO(gf_result) answer = {0};
    gf_text_puts(&answer.outcome.answer, "O.\n");
    gf_agree(&(gf_comparator){.domain = &domain}, &answer,
             &(gf_result){.outcome.answer = *input, .form = GF_FORM_PINNED});
    gf_case_free(&c);
}

static void try_description(const gf_text *input) {
    gf_error error;
    json_t *json = json_loadb(input->data, input->size, 0, NULL);
    gf_description *description = json ? gf_description_of(json, "input.json", &error) : NULL;
    if (description)
        try_readers(&description->sim, NULL, input);
    gf_description_free(description);
    json_decref(json);
}

/* What a dying subject printed, and any text on its way to a terminal or to JSON. */
static void try_log(const gf_text *input) {
    gf_result result = {0};
    gf_text once = {0};
    gf_text twice = {0};
    gf_text_copy(&result.log, input);
    gf_read_ending(&result, (gf_exit){.status = 1 << 8}, input);
    gf_kind kind = result.ending.kind;
    require(gf_is_death(kind) || kind == GF_LEAK || kind == GF_BROKEN);
    GF_AUTO(gf_list) included = {0};
    gf_list_included_files(&included, input);
    gf_symbols_outlast_a_case(input);
    gf_escape_plain(&once, input->data, input->size);
    gf_escape_plain(&twice, gf_string(&once), once.size);
    json_t *utf8 = json_stringn(gf_string(&once), once.size);
    require(utf8 && gf_text_equal(&once, &twice) && !strchr(gf_string(&once), '\033'));
    json_decref(utf8);
    gf_text_free(&once);
    gf_text_free(&twice);
    gf_result_free(&result);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gf_text input = {0};
    gf_text_add(&input, data, size);
    try_readers(gf_registered_named("puyo"), NULL, &input);
    try_readers(gf_registered_named("bomberman"), "R=20 C=70", &input);
    try_description(&input);
    try_log(&input);
    gf_text_free(&input);
    return 0;
}
