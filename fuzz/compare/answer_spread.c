#include "compare/answer_spread.h"

/* Returns its place, where the count is 0 if it is new. */
static gf_counted_answer *place_of(gf_answer_spread *spread, uint64_t hash) {
    gf_counted_answer *rarest = spread->answers;
    for (gf_counted_answer *each = rarest; each < spread->answers + GF_COUNTED_ANSWERS; each++) {
        if (each->hash == hash || each->count == 0)
            return each;
        rarest = each->count < rarest->count ? each : rarest;
    }
    spread->has_more = true;
    rarest->count = 0;
    return rarest;
}

static void quote_start(gf_counted_answer *counted, gf_span answer) {
    const size_t room = sizeof counted->text - sizeof "...";
    size_t size = 0;
    for (gf_span token; size <= room && gf_next_token(&token, &answer);) {
        if (size > 0)
            counted->text[size++] = ' ';
        for (size_t i = 0; i < token.size && size <= room; i++)
            counted->text[size++] = token.data[i];
    }
    counted->text[size] = '\0';
    if (size > room)
        memcpy(counted->text + room, "...", sizeof "...");
}

void gf_count_answer(gf_answer_spread *spread, const gf_result *expected) {
    gf_span answer = gf_span_of(&expected->outcome.answer);
    if (expected->form != GF_FORM_PRINTED && expected->form != GF_FORM_EXACT)
        return;
    uint64_t hash = gf_hash(answer.data, answer.size);
    gf_counted_answer *counted = place_of(spread, hash);
    if (counted->count++ == 0)
        quote_start(counted, answer);
    counted->hash = hash;
    spread->cases++;
}

void gf_merge_spreads(gf_answer_spread *into, const gf_answer_spread *from) {
    for (int i = 0; i < gf_different_answers(from); i++) {
        gf_counted_answer *counted = place_of(into, from->answers[i].hash);
        int64_t before = counted->count;
        *counted = from->answers[i];
        counted->count += before;
        counted->text[sizeof counted->text - 1] = '\0'; /* a worker may have corrupted it */
    }
    into->cases += from->cases;
    into->has_more |= from->has_more;
}

int gf_different_answers(const gf_answer_spread *spread) {
    int count = 0;
    while (count < GF_COUNTED_ANSWERS && spread->answers[count].count > 0)
        count++;
    return count;
}

const gf_counted_answer *gf_commonest_answer(const gf_answer_spread *spread) {
    const gf_counted_answer *commonest = spread->answers;
    for (int i = 0; i < GF_COUNTED_ANSWERS; i++)
        commonest = spread->answers[i].count > commonest->count ? &spread->answers[i] : commonest;
    return commonest;
}
