/* A model's views as text. */
#ifndef GRIDFUZZ_VIEWS_TEXT_H
#define GRIDFUZZ_VIEWS_TEXT_H

#include "compare/executor.h"
#include "compare/views.h"
#include "input/domain.h"

/* Its rows. */
void gf_text_item(gf_text *out, const gf_item *item, bool as_characters);

/* What a .out file holds: the answer that was printed, or the text of the views. */
gf_text gf_answer_text(const gf_domain *domain, const gf_result *result);

#endif
