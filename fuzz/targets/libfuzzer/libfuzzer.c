/* Feedback and mutation, the way libFuzzer takes them. */
#include "targets/target.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t most, unsigned seed);

__attribute__((used, section("__libfuzzer_extra_counters"),
               aligned(64))) static uint8_t counters[GF_FEEDBACK_SIZE];

void gf_engine_feed(size_t counter, uint8_t value) {
    counters[counter] = value;
}

/* A text that is cut short is still a case. */
static size_t hand_over(uint8_t *out, size_t most, const gf_text *text) {
    size_t size = text->size < most ? text->size : most;
    memcpy(out, text->data, size);
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    const gf_domain *domain = gf_target_domain();
    if (!domain)
        return LLVMFuzzerMutate(data, size, most);
    static gf_text suggestion;
    if (gf_take_suggestion(&suggestion, gf_target_link()))
        return hand_over(data, most, &suggestion);
    return hand_over(data, most, gf_mutate_bytes(domain, seed, data, size, NULL, 0));
}

/* libFuzzer asks for a crossover every other time, which is far more than they are worth. */
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t most, unsigned seed) {
    const gf_domain *domain = gf_target_domain();
    if (!domain || seed % 8 != 0)
        return 0;
    return hand_over(out, most, gf_mutate_bytes(domain, seed, data, size, other, other_size));
}
