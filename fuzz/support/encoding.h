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

#endif
