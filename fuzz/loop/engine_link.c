#include "loop/engine_link.h"

#include "loop/environment.h"
#include "support/mapping.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

size_t gf_engine_link_size(size_t longest_text) {
    return sizeof(gf_engine_link) + 2 * longest_text;
}

gf_engine_link *gf_open_engine_link(void *memory, size_t longest_text, bool compares) {
    gf_engine_link *link = memory;
    link->longest_text = longest_text;
    link->compares = compares;
    sem_init(&link->input_given, true, 0);
    sem_init(&link->input_done, true, 0);
    return link;
}

void gf_close_engine_link(gf_engine_link *link) {
    link->is_closed = true;
    sem_post(&link->input_given);
}

gf_engine_link *gf_find_engine_link(void) {
    const char *path = getenv(GF_ENV_LINK);
    int descriptor = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return NULL;
    gf_engine_link *link = gf_map_file(descriptor);
    close(descriptor);
    return link;
}

static void wait_for(sem_t *semaphore) {
    while (sem_wait(semaphore) != 0)
        continue;
}

void gf_hand_over_input(gf_engine_link *link, const void *data, size_t size) {
    link->input_size = gf_shorter(size, link->longest_text); /* which engines are told */
    if (size > 0)
        memcpy(link->texts, data, link->input_size);
    gf_clear_feedback(&link->feedback);
    sem_post(&link->input_given);
    wait_for(&link->input_done);
}

bool gf_await_input(gf_span *input, gf_engine_link *link) {
    if (link->is_answering) {
        link->is_answering = false;
        sem_post(&link->input_done);
    }
    if (!link->is_closed)
        wait_for(&link->input_given);
    link->is_answering = !link->is_closed;
    *input = (gf_span){link->texts, link->input_size};
    return link->is_answering;
}

void gf_suggest(gf_engine_link *link, const gf_text *text) {
    if (link->suggestion_size > 0 || text->size > link->longest_text)
        return;
    memcpy(link->texts + link->longest_text, text->data, text->size);
    link->suggestion_size = text->size;
}

bool gf_take_suggestion(gf_text *text, gf_engine_link *link) {
    if (!link || link->suggestion_size == 0)
        return false;
    gf_text_truncate(text, 0);
    gf_text_add(text, link->texts + link->longest_text,
                gf_shorter(link->suggestion_size, link->longest_text));
    link->suggestion_size = 0;
    return true;
}
