#include "loop/worker_block.h"

static size_t aligned(size_t size) {
    return (size + 63) / 64 * 64;
}

size_t gf_worker_file_size(const gf_domain *domain, size_t longest_text) {
    return aligned(gf_engine_link_size(longest_text)) + aligned(sizeof(gf_worker_block)) +
           aligned(gf_current_input_size(domain)) + 3 * aligned(gf_case_log_size(domain));
}

gf_worker_block *gf_block_in(void *file) {
    const gf_engine_link *link = file;
    return (gf_worker_block *)((char *)file + aligned(gf_engine_link_size(link->longest_text)));
}

gf_worker_block *gf_open_worker_block(void *file, const gf_domain *domain, size_t longest_text,
                                      bool compares) {
    gf_worker_block *block = gf_block_in(gf_open_engine_link(file, longest_text, compares));
    block->current_at = aligned(sizeof *block);
    block->audits_at = block->current_at + aligned(gf_current_input_size(domain));
    block->history_at[0] = block->audits_at + aligned(gf_case_log_size(domain));
    block->history_at[1] = block->history_at[0] + aligned(gf_case_log_size(domain));
    gf_place_current_input(gf_current_input_of(block), domain);
    return block;
}
