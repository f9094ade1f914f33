#include "compare/views_text.h"

void gf_text_item(gf_text *out, const gf_item *item, bool as_characters) {
    if (item->style == GF_AS_TEXT) {
        gf_quote_text(out, item, 0, gf_item_area(item));
        gf_text_puts(out, "\n");
        return;
    }
    for (size_t i = 0; i < gf_item_area(item); i++) {
        if (as_characters)
            *gf_text_extend(out, 1) = (char)gf_item_cell(item, i);
        else
            gf_text_item_cell(out, item, i);
        gf_text_puts(out, (i + 1) % (size_t)item->columns == 0 ? "\n" : as_characters ? "" : " ");
    }
}

gf_text gf_answer_text(const gf_domain *domain, const gf_result *result) {
    gf_text text = {0};
    gf_text_copy(&text, &result->outcome.answer);
    gf_span views = result->views;
    gf_span view;
    for (int64_t step = 0; gf_next_shown_view(&view, &views); step++) {
        gf_text_printf(&text, "%sstep %lld\n", step > 0 ? "\n" : "", (long long)step);
        for (const gf_item *item; (item = gf_next_item(&view));) {
            if (gf_is_untouched_input(item))
                continue;
            if (gf_is_one_value(item))
                gf_text_printf(&text, "%s ", item->name);
            else
                gf_text_printf(&text, "%s %d %d\n", item->name, item->rows, item->columns);
            gf_text_item(&text, item, gf_holds_characters(item, &domain->layout));
        }
    }
    return text;
}
