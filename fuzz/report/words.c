#include "report/words.h"

#include "support/escape.h"
#include "system/install.h"

#include <math.h>

gf_name gf_with_commas(int64_t number) {
    if (number < 1000)
        return gf_namef("%lld", (long long)number);
    return gf_namef("%s,%03d", gf_with_commas(number / 1000).s, (int)(number % 1000));
}

gf_name gf_duration(double seconds) {
    long long whole = llround(seconds);
    if (whole < 60)
        return gf_namef("%.*fs", seconds < 9.95, seconds);
    if (whole < 3600)
        return gf_namef("%lldm%02llds", whole / 60, whole % 60);
    return gf_namef("%lldh%02lldm", whole / 3600, whole / 60 % 60);
}

void gf_add_plain(gf_text *out, const char *text) {
    gf_escape_plain(out, text, strlen(text));
}

void gf_add_names(gf_text *out, const gf_list *names) {
    for (size_t i = 0; i < names->count; i++) {
        gf_text_puts(out, i == 0 ? "" : i + 1 < names->count ? ", " : " and ");
        gf_add_plain(out, names->items[i]);
    }
}

void gf_add_command(gf_text *out, const char *words, const char *path) {
    gf_escape_shell(out, gf_own_command().s);
    gf_text_printf(out, " %s%s", words, path ? " " : "");
    if (path)
        gf_escape_shell(out, gf_relative(path).s);
}
