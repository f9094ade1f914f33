/* A case as the judge's text, and any bytes at all as a case. */
#ifndef GRIDFUZZ_CODEC_H
#define GRIDFUZZ_CODEC_H

#include "input/domain.h"

/* Each replaces `text`. */
void gf_encode(gf_text *text, const gf_domain *domain, const gf_case *c);
void gf_encode_grid(gf_text *text, const gf_domain *domain, const gf_case *c);

/* The engines' reader. Every byte string is a valid case, and a case's text is that case. */
void gf_decode(gf_case *c, const gf_domain *domain, const char *data, size_t size);

/* No case of the domain has a longer text. */
size_t gf_longest_text(const gf_domain *domain);

#endif
