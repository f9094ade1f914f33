/* Bomberman's strategies and mutations. docs/built-in.md says what each is for. */
#include "bomberman.h"

static void fill(gf_case *c, gf_cell cell) {
    for (size_t i = 0; i < gf_area(c); i++)
        c->cells[i] = cell;
}

/* A cell and its four neighbours: the footprint of one bomb. */
static void set_cross(gf_case *c, int row, int column, gf_cell cell) {
    *gf_at(c, row, column) = cell;
    *gf_at(c, row - (row > 0), column) = cell;
    *gf_at(c, row + (row + 1 < c->rows), column) = cell;
    *gf_at(c, row, column - (column > 0)) = cell;
    *gf_at(c, row, column + (column + 1 < c->columns)) = cell;
}

void bomberman_blast(gf_case *c) {
    gf_case bombs = {0};
    gf_case_copy(&bombs, c);
    fill(c, 1);
    for (int row = 0; row < c->rows; row++)
        for (int column = 0; column < c->columns; column++)
            if (*gf_at(&bombs, row, column))
                set_cross(c, row, column, 0);
    gf_case_free(&bombs);
}

/* An even second hides the grid, so most cases get an odd one near the second picked. */
static void pick_size_and_time(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    gf_pick_size(c, rng, domain, scale);
    int64_t *seconds = &c->header[HEADER_SECONDS];
    if (gf_one_in(rng, 6))
        return;
    *seconds |= 1;
    if (*seconds == 1 && !gf_one_in(rng, 3))
        *seconds = gf_one_in(rng, 2) ? 3 : 5;
    if (*seconds > gf_domain_max(domain, "N"))
        *seconds -= 2;
}

static void make_pattern(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    pick_size_and_time(c, rng, domain, scale);
    gf_paint(c, rng, domain);
}

static void make_lone_bombs(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    pick_size_and_time(c, rng, domain, scale);
    for (int count = gf_between(rng, 1, 3); count > 0; count--) {
        int row = gf_pick_place(rng, c->rows);
        *gf_at(c, row, gf_pick_place(rng, c->columns)) = 1;
    }
}

/* In a full grid, only the middle of a cross-shaped hole survives. Some holes are a cell short. */
static void dig_shelter(gf_case *c, gf_rng *rng) {
    int row = gf_pick_place(rng, c->rows);
    int column = gf_pick_place(rng, c->columns);
    set_cross(c, row, column, 0);
    int side = gf_below(rng, 10);
    row += (side == 0) - (side == 1);
    column += (side == 2) - (side == 3);
    if (side < 5 && row >= 0 && row < c->rows && column >= 0 && column < c->columns)
        *gf_at(c, row, column) = 1;
}

static void make_shelters(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    pick_size_and_time(c, rng, domain, scale);
    fill(c, 1);
    for (int count = gf_below(rng, 4); count > 0; count--)
        dig_shelter(c, rng);
}

/* About one bomb in eight leaves half of the cells standing, so any wrong cell shows. */
static void make_half_survive(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    pick_size_and_time(c, rng, domain, scale);
    int odds = gf_between(rng, 4, 12);
    for (size_t i = 0; i < gf_area(c); i++)
        c->cells[i] = gf_one_in(rng, odds);
    if (gf_one_in(rng, 3))
        bomberman_blast(c);
}

const gf_strategy bomberman_strategies[] = {
    {"pattern", 4, make_pattern},
    {"lone bombs", 2, make_lone_bombs},
    {"shelters", 2, make_shelters},
    {"half survive", 3, make_half_survive},
    {0},
};

/* A grid that has been blasted comes back after two more blasts. This one all but does. */
static void make_near_cycle(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    make_half_survive(c, rng, domain, scale);
    if (gf_one_in(rng, 2) && c->rows < c->columns)
        gf_case_transpose(c);
    bomberman_blast(c);
    for (int count = gf_between(rng, 1, 2); count > 0; count--) {
        int row = gf_pick_place(rng, c->rows);
        *gf_at(c, row, gf_pick_place(rng, c->columns)) ^= 1;
    }
}

const gf_strategy bomberman_late_strategies[] = {{"near cycle", 3, make_near_cycle}, {0}};

bool bomberman_mutate(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    (void)domain;
    switch (gf_below(rng, 12)) {
    case 0:
        bomberman_blast(c);
        return true;
    case 1:
        dig_shelter(c, rng);
        return true;
    case 2:
        c->header[HEADER_SECONDS] = (c->header[HEADER_SECONDS] | 1) ^ 2;
        return true;
    default:
        return false;
    }
}
