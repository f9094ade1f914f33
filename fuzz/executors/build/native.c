/* C and C++, built twice and side by side: by clang with sanitizers and coverage, and as it ships,
 * with -O2. Judges offer many standards, so each compiler is asked in turn which one the code is.
 * Where only one of them takes it, that one makes both builds. A subject that is all C gets a
 * third, with MSan. */
#include "executors/build/compiler.h"
#include "executors/build/edits.h"
#include "executors/build/flags.h"
#include "executors/build/gcov.h"
#include "executors/build/instrumented.h"
#include "executors/build/model_build.h"
#include "executors/build/msan.h"
#include "executors/build/preprocess.h"
#include "executors/build/toolchain_output.h"
#include "modules/host_messages.h"

#include <sys/mman.h>

enum { SANITIZED, SHIPPED, UNDER_MSAN, SEARCHES };

/* One build's way through the dialects. It lies in shared memory, for a child to fill. */
typedef struct {
    const gf_build *build;
    gf_attempt attempt;
    gf_compiled best; /* the first that built, or else the one with the fewest errors */
    gf_path refusal;  /* the complaints of its own compiler, if the other has stepped in */
    bool tried, trusted_the_cache;
    gf_error error;
} search;

/* Only a compiler can tell whether those are C or C++. */
static bool calls_into_headers(const gf_code *code) {
    for (char **file = code->words.items; *file; file++)
        if (!gf_is_header(*file) && !gf_is_object(*file) && !gf_is_assembly(*file))
            return false;
    return code->call != NULL;
}

/* Whether this dialect would compile anything in another way than an earlier one. */
static bool is_worth_trying(const gf_code *code, const gf_dialect *dialect) {
    bool has_c = false;
    bool has_cxx = false;
    for (size_t i = 0; i < code->units.count; i++)
        *(gf_is_cxx(code->units.items[i], gf_dialects) ? &has_cxx : &has_c) = true;
    if (dialect->oldest_c)
        return has_c;
    return dialect == gf_dialects ||
           (dialect->all_cxx ? has_c && (!code->is_model || calls_into_headers(code)) : has_cxx);
}

static bool try_dialect(search *s, const gf_dialect *dialect) {
    gf_attempt attempt = s->attempt;
    attempt.dialect = dialect;
    gf_compiled result;
    if (!gf_compile(&result, s->build, attempt, &s->error))
        return false;
    s->trusted_the_cache |= result.refused_before;
    /* A compiler stops counting, so a C++ header may have as many errors in C. */
    bool wins_ties = s->build->code->call && dialect->all_cxx && !s->attempt.dialect->all_cxx;
    if (!s->tried || result.built || result.errors < s->best.errors + wins_ties) {
        s->best = result;
        s->attempt = attempt;
    }
    s->tried = true;
    return true;
}

static int try_dialects(void *argument) {
    search *s = argument;
    for (const gf_dialect *dialect = gf_dialects;
         dialect < gf_dialects + GF_DIALECTS && !s->best.built; dialect++) {
        gf_attempt attempt = {s->attempt.compilers, .dialect = dialect};
        if (is_worth_trying(s->build->code, dialect) &&
            !(s->attempt.under_msan && dialect->all_cxx) &&
            gf_has_compiler(attempt, s->build->code->units.items[0]) && !try_dialect(s, dialect))
            return GF_EXIT_TROUBLE;
    }
    return GF_EXIT_CLEAN;
}

static bool search_all(search *searches, const gf_build *build, bool retries, gf_error *error) {
    gf_process children[SEARCHES] = {0};
    int count = gf_may_suit_msan(build->code) ? SEARCHES : UNDER_MSAN;
    bool ok = true;
    for (int i = 0; i < count; i++) {
        searches[i] = (search){.build = build,
                               .attempt = i == UNDER_MSAN ? gf_attempt_for_msan()
                                                          : gf_first_attempt(i == SANITIZED),
                               .error = {"a build was killed"}};
        searches[i].attempt.retries = retries;
        ok =
            ok && gf_spawn(&children[i],
                           &(gf_launch){.function = try_dialects, .argument = &searches[i]}, error);
    }
    for (int i = 0; i < count; i++) {
        gf_process_wait(&children[i], GF_FOREVER);
        if (ok && !gf_process_succeeded(&children[i]))
            ok = gf_fail(error, "%s", searches[i].error.message);
    }
    for (int i = 0; ok && i < 2; i++) {
        search *s = &searches[i];
        const search *other = &searches[1 - i];
        if (s->best.built || other->attempt.compilers == s->attempt.compilers || !other->best.built)
            continue;
        s->refusal = s->best.file;
        s->attempt.compilers = other->attempt.compilers;
        if (!try_dialect(s, other->attempt.dialect))
            ok = gf_fail(error, "%s", s->error.message);
    }
    return ok;
}

static void add_build(gf_code *code, const search *s) {
    gf_executable *build = &code->builds[code->build_count++];
    GF_AUTO(gf_text) words = gf_attempt_in_words(code, s->attempt);
    gf_list_add(&code->made_by, words.data);
    build->name = gf_namef("%s", s->attempt.under_msan  ? "msan"
                                 : s->attempt.sanitized ? "asan"
                                                        : "optimized");
    gf_list_add(&build->plain, s->best.file.s);
    gf_list_add_all(&build->warm, &build->plain);
    gf_list_add_all(&build->by_hand, &build->plain);
    build->reuse = s->best.can_rewind ? GF_REUSE_PROCESS : GF_REUSE_SERVER;
    build->is_native = true;
    build->is_instrumented = s->attempt.sanitized;
    build->stack_signal = s->attempt.sanitized ? SIGABRT : 0;
    build->is_slow = s->attempt.under_msan;
}

static gf_name cause_in(const char *complaints) {
    GF_AUTO(gf_text) text = {0};
    return *complaints && gf_read_file(&text, complaints, GF_UNHEEDED)
               ? gf_first_error(&text)
               : gf_namef("it is not installed");
}

static void add_notes(gf_code *code, const search *searches) {
    const search *shipped = &searches[SHIPPED];
    if (shipped->best.has_void_main)
        gf_list_add(&code->notes, "has a void main, whose stray exit code a judge may reject");
    if (shipped->attempt.dialect->all_cxx && !code->call)
        gf_list_add(&code->notes, "is C++ in a .c file, which a judge would refuse as C");
    const search *sanitized = &searches[SANITIZED];
    const gf_compilers *own = gf_first_attempt(false).compilers;
    if (shipped->attempt.compilers != own)
        gf_list_addf(
            &code->notes,
            "was not built by %s%s, so a fault that only that compiler shows would pass: %s",
            own->c, strcmp(own->c, "gcc") == 0 && !code->is_model ? ", which judges use" : "",
            cause_in(shipped->refusal.s).s);
    if (!sanitized->best.built)
        gf_list_addf(&code->notes,
                     "could not be built with sanitizers, so a memory fault that changes no answer "
                     "would pass: %s",
                     cause_in(sanitized->best.file.s).s);
    else if (sanitized->attempt.compilers == own)
        gf_list_addf(&code->notes,
                     "was not built by clang, so its comparisons guide no search, and it gets no "
                     "suspect lines: %s",
                     cause_in(sanitized->refusal.s).s);
}

/* Where clang refuses the code altogether, another note says so. */
static bool add_msan_build(gf_code *code, const search *searches, gf_error *error) {
    const search *s = &searches[UNDER_MSAN];
    gf_source_facts facts = {0};
    if (!s->tried || searches[SANITIZED].attempt.dialect->all_cxx ||
        !searches[SANITIZED].best.built ||
        searches[SANITIZED].attempt.compilers != s->attempt.compilers)
        return true;
    for (size_t i = 0; i < code->units.count && !*facts.hidden_from_msan.s; i++) {
        GF_AUTO(gf_list) files = {0};
        if (!gf_preprocess(&facts, &files, &(gf_unit){code, s->attempt, code->units.items[i]},
                           error))
            return false;
    }
    if (s->best.built && !*facts.hidden_from_msan.s)
        add_build(code, s);
    else
        gf_list_addf(
            &code->notes,
            "has no build with MSan, so an unset value shows only if it changes an answer: %s",
            s->best.built ? gf_namef("it cannot follow '%s'", facts.hidden_from_msan.s).s
                          : cause_in(s->best.file.s).s);
    return true;
}

static bool conclude(gf_build *build, const search *searches, gf_error *error) {
    const search *nearest = &searches[SANITIZED];
    if (searches[SHIPPED].best.built) {
        if (searches[SANITIZED].best.built)
            add_build(build->code, &searches[SANITIZED]);
        if (!add_msan_build(build->code, searches, error))
            return false;
        add_build(build->code, &searches[SHIPPED]);
        build->code->skips_checks =
            searches[SANITIZED].attempt.compilers == gf_first_attempt(true).compilers;
        add_notes(build->code, searches);
        build->code->dialect = (int)(searches[SHIPPED].attempt.dialect - gf_dialects);
        return !build->code->is_model ||
               gf_finish_model(build->code, searches[SHIPPED].best.functions.s, error);
    }
    if (!nearest->tried || nearest->best.built ||
        (searches[SHIPPED].tried && searches[SHIPPED].best.errors < nearest->best.errors))
        nearest = &searches[SHIPPED];
    if (!nearest->tried)
        return gf_fail(error, "no C++ compiler was found; install g++ or clang");
    gf_read_file(&build->complaints, nearest->best.file.s, error);
    if (build->code->call)
        gf_cut_repeated_errors(&build->complaints);
    return false;
}

/* A refusal may have been the machine's doing, so the cache is not taken at its word for a build
 * that is lost by it. */
static bool build_native(gf_build *build, gf_error *error) {
    search *searches = gf_shared_memory(0, SEARCHES * sizeof *searches);
    bool ok = search_all(searches, build, false, error);
    bool doubtful = false;
    for (int i = 0; i < SEARCHES; i++)
        doubtful |= !searches[i].best.built && searches[i].trusted_the_cache;
    if (ok && doubtful)
        ok = search_all(searches, build, true, error);
    ok = ok && conclude(build, searches, error);
    munmap(searches, SEARCHES * sizeof *searches);
    return ok;
}

static bool build_mutable(gf_executable *mutable, gf_build *build, gf_error *error) {
    return gf_build_instrumented(mutable, build->code, build->sim,
                                 gf_attempt_for_mutants(build->code), error);
}

static bool build_editable(gf_executable *editable, gf_path *list, gf_build *build,
                           gf_error *error) {
    const gf_code *code = build->code;
    if (!code->builds->is_instrumented || !code->skips_checks)
        return gf_fail(error, "%s: only what clang builds with sanitizers can be scored",
                       gf_code_name(code));
    if (!gf_build_instrumented(editable, code, build->sim, gf_attempt_for_edits(code), error))
        return false;
    *list = gf_join(gf_parent(editable->plain.items[code->is_model ? GF_WORD_MODULE : 0]).s,
                    GF_EDITS_FILE);
    editable->reuse = GF_REUSE_SERVER; /* a mutant may harm what a rewind does not restore */
    return true;
}

static bool build_comparing(gf_executable *comparing, gf_build *build, gf_error *error) {
    return gf_build_instrumented(comparing, build->code, NULL,
                                 gf_attempt_for_comparisons(build->code), error);
}

const gf_language gf_native = {".c .cc .cpp .cxx .c++",
                               "clang gcc",
                               build_native,
                               .build_counting = gf_build_for_gcov,
                               .take_counts = gf_take_gcov_counts,
                               .build_mutable = build_mutable,
                               .build_editable = build_editable,
                               .build_comparing = build_comparing,
                               .has_models = true};
