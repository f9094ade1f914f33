/* The entry point for a model where there is no gridfuzz to start it, as under ClusterFuzzLite.
 * scripts/build-model-fuzzer puts its description and its two modules in the folder NAME.files. */

#include "description/description.h"
#include "executors/build/code.h"
#include "input/codec.h"
#include "input/mutate_bytes.h"
#include "modules/game.h"

#ifndef GF_TOLERANCE
#define GF_TOLERANCE 0
#endif

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

static struct {
    gf_domain domain;
    gf_game game;
    gf_module reference, subject;
    gf_recording *expected, *actual;
    gf_view_comparison comparison;
    gf_case c;
    gf_text text;
} target;

static gf_module load(const char *files, const char *side, int role) {
    gf_path folder = gf_join(files, side);
    gf_path module = gf_join(folder.s, "module.so");
    char *words[] = {[GF_WORD_MODULE] = module.s, [GF_WORD_FOLDER] = folder.s};
    return gf_load_module(words, role, target.game.current);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    gf_error error;
    gf_path folder = gf_pathf("%s.files", gf_own_executable().s);
    gf_description *described = gf_description_read(gf_join(folder.s, "input.json").s, &error);
    if (!described ||
        !gf_domain_init(&target.domain, &described->sim, GF_SCOPE_JUDGE, "", &error)) {
        fprintf(stderr, "gridfuzz: %s\n", error.message);
        exit(GF_EXIT_TROUBLE);
    }
    gf_game_init(&target.game, &target.domain, gf_zalloc(gf_current_input_size(&target.domain)));
    target.expected = gf_zalloc(sizeof *target.expected);
    target.actual = gf_zalloc(sizeof *target.actual);
    target.comparison = (gf_view_comparison){.layout = &target.domain.layout,
                                             .names = {"the reference", "the subject"},
                                             .tolerance = GF_TOLERANCE};
    target.reference = load(folder.s, "reference", GF_THE_REFERENCE);
    target.subject = load(folder.s, "subject", GF_FIRST_BUILD);
    return 0;
}

/* A move that is not legal is drawn again, or without `rng` dropped, as `gridfuzz repro` does. */
static bool play_reference(const void *data, size_t size, gf_rng *rng) {
    gf_case *c = &target.c;
    gf_decode(c, &target.domain, data, size);
    gf_set_current_input(target.game.current, &target.domain, c);
    if (target.domain.layout.moves)
        return gf_filter_moves(&target.game, &target.reference, target.expected, c, rng);
    gf_run_game(&target.game, &target.reference, target.expected, c);
    return true;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    const gf_text *mutant = gf_mutate_bytes(&target.domain, seed, data, size, NULL, 0);
    if (target.domain.layout.moves && play_reference(mutant->data, mutant->size, &(gf_rng){seed})) {
        gf_encode(&target.text, &target.domain, &target.c);
        mutant = &target.text;
    }
    size = gf_shorter(mutant->size, most);
    memcpy(data, mutant->data, size);
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gf_failure difference;
    if (!play_reference(data, size, NULL))
        return 0;
    gf_run_game(&target.game, &target.subject, target.actual, &target.c);
    if (!gf_views_differ(&difference, &target.comparison, gf_recorded_views(target.expected),
                         gf_recorded_views(target.actual)))
        return 0;
    fprintf(stderr, "gridfuzz: %s\n", difference.summary);
    abort();
}
