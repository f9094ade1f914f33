#include "store/news.h"

#include "compare/answers.h"

json_t *gf_news_cursors(const gf_ledger *ledger, gf_error *error) {
    gf_list machines = {0};
    if (!gf_list_folder(&machines, gf_join(ledger->dir, "machines").s, error))
        return NULL;
    json_t *cursors = json_object();
    for (size_t i = 0; i < machines.count; i++) {
        const char *machine = machines.items[i];
        bool too_new = false;
        gf_error ignored;
        json_t *state = gf_json_read(gf_pathf("%s/machines/%s/state.json", ledger->dir, machine).s,
                                     &too_new, &ignored);
        gf_json_add_count(cursors, machine,
                          gf_news_end(ledger->dir, machine, gf_json_count(state, "news")));
        json_decref(state);
    }
    gf_list_free(&machines);
    return cursors;
}

bool gf_news_publish(gf_ledger *ledger, gf_seeds *seeds, size_t pool_count, gf_error *error) {
    gf_text news = {0};
    gf_text_printf(&news, "version %d\n", GF_FORMAT_VERSION);
    size_t empty = news.size;
    for (gf_seeds *seeds = seeds; seeds < seeds + pool_count; seeds++) {
        for (size_t i = 0; i < seeds->unannounced.count; i++)
            gf_text_printf(&news, "%s\n", seeds->unannounced.items[i]);
        gf_list_free(&seeds->unannounced);
    }
    gf_path path = gf_news_path(ledger->dir, ledger->name.s, gf_json_count(ledger->state, "news"));
    bool any = news.size > empty;
    bool ok = !any || gf_write_scratch(path.s, &news, error);
    gf_json_add_count(ledger->state, "news", any && ok);
    gf_text_free(&news);
    return ok;
}

static bool import_all(const gf_text *news, gf_seeds *seeds, size_t pool_count, gf_error *error) {
    gf_span target;
    gf_span name;
    for (gf_span rest = gf_span_of(news);
         gf_next_token(&target, &rest) && gf_next_token(&name, &rest);)
        for (gf_seeds *seeds = seeds; seeds < seeds + pool_count; seeds++)
            if (gf_span_equal(target, (gf_span){seeds->target.s, strlen(seeds->target.s)}) &&
                !gf_seeds_import(seeds, gf_pathf("%.*s", (int)name.size, name.data).s, error))
                return false;
    return true;
}

bool gf_news_read(json_t *cursors, const gf_ledger *ledger, gf_seeds *seeds, size_t pool_count,
                  gf_error *error) {
    gf_list machines = {0};
    gf_text news = {0};
    gf_error none_yet;
    bool ok = gf_list_folder(&machines, gf_join(ledger->dir, "machines").s, error);
    for (size_t i = 0; ok && i < machines.count; i++) {
        const char *machine = machines.items[i];
        while (ok && strcmp(machine, ledger->name.s) != 0 &&
               gf_read_file(&news,
                            gf_news_path(ledger->dir, machine, gf_json_count(cursors, machine)).s,
                            &none_yet)) {
            ok = import_all(&news, seeds, pool_count, error);
            gf_json_add_count(cursors, machine, 1);
        }
    }
    gf_text_free(&news);
    gf_list_free(&machines);
    return ok;
}
