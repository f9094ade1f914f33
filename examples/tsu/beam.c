/* A beam search that builds a long chain of Puyo Puyo Tsu, and fires it: beam [SEED]
 *
 * It knows all of its pairs. Each layer keeps the fields whose best trial chains the longest. */
#include <gridfuzz/tsu.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 400, MOVES = 36, COLOURS = 4 };

typedef struct {
    gf_tsu_field field;
    long worth;
    uint8_t column[MOVES], rotation[MOVES];
} node;

static const gf_core *core;
static gf_tsu_cell pairs[MOVES][2];
static node layer[WIDTH], next[WIDTH * GF_TSU_MOST_CHILDREN];
static struct {
    node game;
    int moves;
    gf_tsu_chain chain;
} best;

/* Each trial is a group in the making, and a low, even field leaves room to extend it. */
static long worth_of(const gf_tsu_field *field) {
    gf_tsu_result trials[GF_TSU_MOST_TRIALS];
    int count = gf_tsu_probe(core, trials, field, 2);
    long worth = 0;
    for (const gf_tsu_result *trial = trials; trial < trials + count; trial++) {
        long own = 1000L * trial->chain.steps - 200L * trial->count;
        worth = own > worth ? own : worth;
    }
    for (int x = 1; x < 6; x++)
        worth -= 20L * abs(gf_tsu_height(field, x) - gf_tsu_height(field, x - 1));
    return worth + 30L * count - 20L * gf_tsu_height(field, 2);
}

static int by_worth(const void *a, const void *b) {
    const node *first = a;
    const node *second = b;
    if (first->worth != second->worth)
        return first->worth > second->worth ? -1 : 1;
    return memcmp(first->field.planes, second->field.planes, sizeof first->field.planes);
}

/* A child that pops is a way to end the game, and is not searched on. */
static size_t add_children(size_t count, const node *parent, int move) {
    gf_tsu_result children[GF_TSU_MOST_CHILDREN];
    int made = gf_tsu_expand(core, children, &parent->field, pairs[move][0], pairs[move][1]);
    for (const gf_tsu_result *child = children; child < children + made; child++) {
        node *n = &next[count];
        *n = *parent;
        n->column[move] = child->column;
        n->rotation[move] = child->rotation;
        if (child->chain.score > best.chain.score) {
            best.game = *n;
            best.moves = move + 1;
            best.chain = child->chain;
        }
        if (child->chain.steps > 0 || gf_tsu_is_dead(&child->field))
            continue;
        n->field = child->field;
        n->worth = worth_of(&n->field);
        count++;
    }
    return count;
}

/* The game goes to standard output as a case of `tsu`, so `gridfuzz run tsu` can play it. */
static void print_best(void) {
    char text[GF_TSU_TEXT_SIZE];
    gf_tsu_print(text, &(gf_tsu_field){0});
    printf("%.*s%d\n", GF_TSU_TEXT_SIZE, text, best.moves);
    for (int move = 0; move < best.moves; move++)
        printf("%c %c %d %d\n", ".RGBP"[pairs[move][0]], ".RGBP"[pairs[move][1]],
               best.game.column[move] + 1, best.game.rotation[move]);
    gf_tsu_print(text, &best.game.field);
    fprintf(stderr, "%.*sOn this field, move %d fires a chain of %u steps, for %u points.\n",
            GF_TSU_TEXT_SIZE, text, best.moves, best.chain.steps, best.chain.score);
}

int main(int argc, char **argv) {
    uint64_t state = argc > 1 ? strtoull(argv[1], NULL, 10) : 1;
    core = gf_core_best();
    for (int i = 0; i < 2 * MOVES; i++) {
        state = state * 6364136223846793005 + 1442695040888963407;
        pairs[i / 2][i % 2] = (gf_tsu_cell)(GF_TSU_RED + (state >> 33) % COLOURS);
    }
    size_t width = 1;
    for (int move = 0; move < MOVES; move++) {
        size_t count = 0;
        for (size_t i = 0; i < width; i++)
            count = add_children(count, &layer[i], move);
        qsort(next, count, sizeof *next, by_worth);
        width = 0;
        for (size_t i = 0; i < count && width < WIDTH; i++)
            if (i == 0 || by_worth(&next[i - 1], &next[i]) != 0)
                layer[width++] = next[i];
    }
    print_best();
    return 0;
}
