/* Bytes of another encoding as UTF-8, by iconv. */
#ifndef GRIDFUZZ_ENCODING_H
#define GRIDFUZZ_ENCODING_H

#include "support/span.h"

typedef enum {
    GF_CONVERTED,
    GF_CHARACTER_UNFINISHED, /* more bytes may complete it */
    GF_CHARACTER_INVALID,
    GF_ENCODING_UNKNOWN,
} gf_conversion;

/* Appends to `utf8` as much as it can, and leaves in `rest` what it could not convert. */
gf_conversion gf_convert(gf_text *utf8, gf_span *rest, const char *encoding);

bool gf_is_utf8(gf_span text);
/* A source that is not UTF-8, as UTF-8. Korean editors save CP949; any bytes are Latin-1. */
gf_text gf_legacy_source_as_utf8(const gf_text *source);

#endif
