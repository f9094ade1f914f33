/* core-speed [puyo|bomberman|tsu]: every back end beside the reference. docs/measurements.md has
 * the method. It exits 1 if any of them gives another answer. */
#include "timing.h"

#include "support/base.h"

int main(int argc, char **argv) {
    bool puyo = argc == 1 || strcmp(argv[1], "puyo") == 0;
    bool bomberman = argc == 1 || strcmp(argv[1], "bomberman") == 0;
    bool tsu = argc == 1 || strcmp(argv[1], "tsu") == 0;
    if (argc > 2 || !(puyo || bomberman || tsu)) {
        fprintf(stderr, "usage: %s [puyo|bomberman|tsu]\n", argv[0]);
        return GF_EXIT_TROUBLE;
    }
    int wrong = puyo ? bench_puyo() : 0;
    wrong += bomberman ? bench_bomberman() : 0;
    wrong += tsu ? bench_tsu() : 0;
    return wrong > 0;
}
