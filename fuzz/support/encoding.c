#include "support/encoding.h"

#include <errno.h>
#include <iconv.h>

gf_conversion gf_convert(gf_text *utf8, gf_span *rest, const char *encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return GF_ENCODING_UNKNOWN;
    char *in = (char *)rest->data;
    size_t room = 3 * rest->size;
    char *out = gf_text_extend(utf8, room);
    int cause = iconv(converter, &in, &rest->size, &out, &room) == (size_t)-1 ? errno : 0;
    iconv_close(converter);
    rest->data = in;
    gf_text_truncate(utf8, utf8->size - room);
    if (cause == 0)
        return GF_CONVERTED;
    return cause == EINVAL ? GF_CHARACTER_UNFINISHED : GF_CHARACTER_INVALID;
}

bool gf_is_utf8(gf_span text) {
    GF_AUTO(gf_text) copy = {0};
    return gf_convert(&copy, &text, "UTF-8") == GF_CONVERTED;
}

gf_text gf_legacy_source_as_utf8(const gf_text *source) {
    gf_text utf8 = {0};
    gf_span rest = gf_span_of(source);
    if (gf_convert(&utf8, &rest, "CP949") != GF_CONVERTED) {
        gf_text_truncate(&utf8, 0);
        rest = gf_span_of(source);
        gf_convert(&utf8, &rest, "ISO-8859-1");
    }
    return utf8;
}
