/* The built-in simulations, with the faulty solvers in place of the core. */
#include "faults.h"

#include "bomberman/bomberman.h"
#include "puyo/puyo.h"
#include "support/base.h"

enum { SOLVERS = 3 };

typedef enum { JUDGE, WIDE } reach;

static const struct {
    const char *name;
    gf_solver *solver;
    reach domain;
} faults[] = {
#define FAULT(name, solver, domain, what) {#name, solver, domain},
#include "faults.def"
#undef FAULT
};

bool planted[FAULT_COUNT];

/* The baseline: every size, time, height and cell as likely as any other. */
static void make_uniform(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    (void)scale;
    int64_t longest = gf_domain_max(domain, "N");
    if (longest > 0) {
        int rows = gf_between(rng, 1, (int)gf_domain_max(domain, "R"));
        gf_case_reset(c, rows, gf_between(rng, 1, (int)gf_domain_max(domain, "C")));
        c->header[HEADER_SECONDS] = 1 + (int64_t)(gf_random(rng) % (uint64_t)longest);
    }
    for (int column = 0; column < c->columns; column++) {
        int top = longest > 0 || gf_domain_max(domain, "floating") ? 0 : gf_below(rng, c->rows + 1);
        int least = longest == 0 && !gf_domain_max(domain, "floating");
        for (int row = top; row < c->rows; row++)
            *gf_at(c, row, column) = (gf_cell)gf_between(rng, least, longest > 0 ? 1 : 5);
    }
}

static void keep_to_the_judge(gf_shape *shape) {
    for (int i = 0; i < GF_MAX_HEADER; i++)
        shape->header[i].own_max = 0;
    for (int i = 0; i < GF_MAX_OPTIONS; i++)
        shape->options[i].own_max = 0;
}

/* Of the solvers, only those with a fault are tested; or all, if none has one. */
static void plant(gf_simulation *sim, gf_implementation list[SOLVERS + 1],
                  const gf_implementation solvers[SOLVERS]) {
    static const gf_strategy uniform[] = {{"uniform", 1, make_uniform}, {0}};
    const char *wanted = getenv("GRIDFUZZ_FAULT");
    GF_AUTO(gf_text) names = gf_textf(",%s,", wanted ? wanted : "");
    bool wide = !wanted;
    size_t count = 0;
    for (int which = 0; which < SOLVERS; which++) {
        bool tested = !wanted;
        for (int i = 0; i < FAULT_COUNT; i++) {
            planted[i] = strstr(names.data, gf_namef(",%s,", faults[i].name).s) != NULL;
            tested |= planted[i] && faults[i].solver == solvers[which].solve;
            wide |= planted[i] && faults[i].domain == WIDE;
        }
        if (tested)
            list[count++] = solvers[which];
    }
    if (count == 0)
        memcpy(list, solvers, SOLVERS * sizeof *list);
    sim->implementations = list;
    sim->run = NULL;
    if (!wide)
        keep_to_the_judge(&sim->shape);
    if (getenv("GRIDFUZZ_UNIFORM")) {
        sim->strategies = uniform;
        sim->properties = NULL;
    }
}

const gf_simulation *faulty_puyo_simulation(void) {
    static const gf_implementation solvers[] = {{.name = "search", .solve = puyo_search},
                                                {.name = "bits", .solve = puyo_bits},
                                                {.name = "shortcuts", .solve = puyo_shortcuts}};
    static gf_implementation list[SOLVERS + 1];
    static gf_simulation sim;
    if (!sim.name) {
        sim = *puyo_simulation();
        sim.name = "faulty_puyo";
        plant(&sim, list, solvers);
    }
    return &sim;
}

const gf_simulation *faulty_bomberman_simulation(void) {
    static const gf_implementation solvers[] = {
        {.name = "timers", .solve = bomberman_timers},
        {.name = "bits", .solve = bomberman_bits},
        {.name = "shortcuts", .solve = bomberman_shortcuts}};
    static gf_implementation list[SOLVERS + 1];
    static gf_simulation sim;
    if (!sim.name) {
        sim = *bomberman_simulation();
        sim.name = "faulty_bomberman";
        plant(&sim, list, solvers);
    }
    return &sim;
}
