/* Boards as the links that players share. Each notation lists 13 rows from the top left, and leaves
 * out the empty cells at the start. */
#include "puyo.h"

#include "board.h"

#include <string.h>

enum { LINK_CELLS = (HEIGHT + 1) * WIDTH };

#define LINK_SYMBOLS (PUYO_SYMBOLS "#")
#define BASE_62 "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

typedef struct {
    const char *site, *field_follows;
    const char *alphabet;
    int cells_per_character;
    const char *meanings; /* by value: a symbol, '#' for garbage, or '?' */
} notation;

static const notation notations[] = {
    {"puyop.com/", "/s/", BASE_62 "[]", 2, ".RGBYP#?"},
    {"ishikawapuyo.net/", ".html?", BASE_62 ".-", 2, ".RGBYP#?"},
    {"puyonexus.com/", "chain=", "0123456789", 1, ".#??RBYGP?"},
};

/* Lists the field's cells as symbols. Browsers turn '[' and ']' into %5B and %5D. */
static bool read_field(gf_text *symbols, gf_text *problem, const notation *n, const char *field) {
    for (; *field && !strchr("_&#", *field); field++) {
        char character = *field;
        if (character == '%' && field[1] == '5' && field[2] && strchr("BbDd", field[2])) {
            character = strchr("Bb", field[2]) ? '[' : ']';
            field += 2;
        }
        const char *found = strchr(n->alphabet, character);
        if (!found) {
            gf_text_printf(problem, "'%c' has no meaning in a board link of %s",
                           character < ' ' || character > '~' ? '?' : character, n->site);
            return false;
        }
        long value = found - n->alphabet;
        if (n->cells_per_character == 2)
            gf_text_add(symbols, &n->meanings[value / 8], 1);
        gf_text_add(symbols, &n->meanings[n->cells_per_character == 2 ? value % 8 : value], 1);
    }
    return true;
}

static bool place_cells(gf_case *c, gf_text *problem, const gf_text *symbols, bool is_tsu) {
    gf_case_reset(c, HEIGHT + is_tsu, WIDTH);
    if (symbols->size > LINK_CELLS) {
        gf_text_printf(problem, "the link has more than 13 rows");
        return false;
    }
    for (size_t i = 0; i < symbols->size; i++) {
        int place = (int)(LINK_CELLS - symbols->size + i);
        char symbol = symbols->data[i];
        const char *refused = symbol == '?' ? "a block of an unknown kind" : NULL;
        if (!is_tsu && !refused && symbol != '.')
            refused = symbol == '#' ? "garbage" : place < WIDTH ? "a puyo in the 13th row" : NULL;
        if (refused) {
            gf_text_printf(problem,
                           "the link has %s (column %d, row %d from the floor), which these rules "
                           "do not have",
                           refused, place % WIDTH + 1, HEIGHT + 1 - place / WIDTH);
            return false;
        }
        if (symbol != '.')
            c->cells[place - (is_tsu ? 0 : WIDTH)] =
                (gf_cell)strcspn(LINK_SYMBOLS, (char[]){symbol, '\0'});
    }
    return true;
}

/* Puyo Nexus lays a field out by these parameters, so with other values it is another board. */
static bool has_our_size(gf_text *problem, const char *url) {
    static const char *const ours[] = {"w=6", "h=12", "hr=1"};
    for (const char *at = url; (at = strpbrk(at, "?&")); at++) {
        int size = (int)strcspn(at + 1, "&#");
        for (size_t i = 0; i < sizeof ours / sizeof *ours; i++) {
            bool is_named = strncmp(at + 1, ours[i], strcspn(ours[i], "=") + 1) == 0;
            if (is_named && (size != (int)strlen(ours[i]) || strncmp(at + 1, ours[i], size) != 0)) {
                gf_text_printf(problem, "the link's board has %.*s, but these rules need %s", size,
                               at + 1, ours[i]);
                return false;
            }
        }
    }
    return true;
}

bool read_board_link(gf_case *c, gf_text *problem, const char *url, bool is_tsu) {
    if (!has_our_size(problem, url))
        return false;
    for (size_t i = 0; i < sizeof notations / sizeof *notations; i++) {
        const char *site = strstr(url, notations[i].site);
        const char *field = site ? strstr(site, notations[i].field_follows) : NULL;
        if (!field)
            continue;
        gf_text symbols = {0};
        field += strlen(notations[i].field_follows);
        bool ok = read_field(&symbols, problem, &notations[i], field) &&
                  place_cells(c, problem, &symbols, is_tsu);
        gf_text_free(&symbols);
        return ok;
    }
    gf_text_printf(problem, "this link holds no board; expected puyop.com/s/FIELD, "
                            "ishikawapuyo.net/simu/pe.html?FIELD or "
                            "puyonexus.com/chainsim/?chain=FIELD");
    return false;
}

bool puyo_from_url(gf_case *c, gf_text *problem, const char *url) {
    return read_board_link(c, problem, url, false);
}

void puyo_to_url(gf_text *url, const gf_case *c) {
    const notation *n = &notations[0];
    gf_text_printf(url, "https://www.puyop.com/s/");
    bool begun = false;
    for (size_t i = 0; i < gf_area(c); i += 2) {
        long left = strchr(n->meanings, LINK_SYMBOLS[c->cells[i]]) - n->meanings;
        long right = strchr(n->meanings, LINK_SYMBOLS[c->cells[i + 1]]) - n->meanings;
        begun = begun || left || right || i + 2 == gf_area(c);
        if (begun)
            gf_text_add(url, &n->alphabet[left * 8 + right], 1);
    }
}
