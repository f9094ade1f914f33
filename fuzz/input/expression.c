#include "input/expression.h"

static const char overflow[] = "overflows 64 bits";

int64_t gf_meaning_of(const char *const *words, int64_t place) {
    int64_t number = 0;
    const char *word = words[place];
    if (gf_parse_integer(&number, word, strlen(word)))
        return number;
    return word[1] ? place : (unsigned char)word[0];
}

bool gf_are_numbers(const char *const *words) {
    int64_t number = 0;
    while (*words && gf_parse_integer(&number, *words, strlen(*words)))
        words++;
    return !*words;
}

static const char *power(int64_t *value, int64_t base, int64_t exponent) {
    if (exponent < 0)
        return "has a negative exponent";
    if (base >= -1 && base <= 1 && exponent > 2)
        exponent = 2 - exponent % 2;
    for (*value = 1; exponent > 0; exponent--)
        if (__builtin_mul_overflow(*value, base, value))
            return overflow;
    return NULL;
}

const char *gf_apply(int64_t *value, gf_operator op, int64_t a, int64_t b) {
    switch (op) {
    case GF_OP_ADD:
        return __builtin_add_overflow(a, b, value) ? overflow : NULL;
    case GF_OP_SUBTRACT:
        return __builtin_sub_overflow(a, b, value) ? overflow : NULL;
    case GF_OP_MULTIPLY:
        return __builtin_mul_overflow(a, b, value) ? overflow : NULL;
    case GF_OP_POWER:
        return power(value, a, b);
    case GF_OP_DIVIDE:
    case GF_OP_REMAINDER:
        if (b == 0 || (a == INT64_MIN && b == -1))
            return b == 0 ? "divides by zero" : overflow;
        *value = op == GF_OP_DIVIDE ? a / b : a % b;
        return NULL;
    default:
        *value = (int64_t[]){
            [GF_OP_MIN] = gf_min(a, b), [GF_OP_MAX] = gf_max(a, b), [GF_OP_EQUAL] = a == b,
            [GF_OP_UNEQUAL] = a != b,   [GF_OP_LESS] = (a < b),     [GF_OP_AT_MOST] = a <= b,
            [GF_OP_MORE] = (a > b),     [GF_OP_AT_LEAST] = a >= b}[op];
        return NULL;
    }
}

void gf_bind_block(gf_bindings *bindings, const gf_layout *layout, int owner,
                   const gf_case *block) {
    bindings->layout = layout;
    for (int id = layout->sections[owner].first; id; id = layout->sections[id].next) {
        const gf_section *section = &layout->sections[id];
        for (int i = 0; i < section->variable_count; i++)
            bindings->values[section->first_variable + i] = &gf_part(block, section)->header[i];
        if (section->kind == &gf_grid_kind)
            bindings->grids[section->grid] = gf_part(block, section);
    }
}

int64_t gf_meaning_of_cell(const gf_grid_rules *rules, gf_bits cell) {
    if (!gf_holds_codes(rules))
        return gf_as_integer(rules->range.element, cell);
    return rules->cells ? gf_meaning_of(rules->cells, (int64_t)cell)
                        : rules->cell_min + (int64_t)cell;
}

static bool read_cell(int64_t *value, gf_bindings *b, int grid, int64_t row, int64_t column) {
    const gf_case *c = b->grids[grid];
    if (!c || row < 0 || row >= c->rows || column < 0 || column >= c->columns)
        return false;
    b->last_grid = grid;
    b->last_cell = gf_index_of(c, (int)row, (int)column);
    *value = gf_meaning_of_cell(&b->layout->grids[grid], gf_cell_at(c, b->last_cell));
    return true;
}

static bool count_cells(int64_t *count, gf_bindings *b, int grid, int64_t wanted) {
    const gf_grid_rules *rules = &b->layout->grids[grid];
    const gf_case *c = b->grids[grid];
    if (!c)
        return false;
    gf_bits cell = gf_holds_codes(rules) ? 0 : gf_bits_of_integer(rules->range.element, wanted);
    while (gf_holds_codes(rules) && cell < rules->range.highest &&
           gf_meaning_of_cell(rules, cell) != wanted)
        cell++;
    *count = 0;
    for (size_t i = gf_meaning_of_cell(rules, cell) == wanted ? gf_area(c) : 0; i-- > 0;)
        *count += gf_cell_at(c, i) == cell;
    b->last_grid = grid;
    b->last_cell = gf_index_of(c, c->rows / 2, c->columns / 2);
    return true;
}

static bool read_name(int64_t *value, const gf_bindings *b, int variable) {
    const char *const *words = b->layout->variables[variable].words;
    const int64_t *stored = b->values[variable];
    if (stored)
        *value = words ? gf_meaning_of(words, *stored) : *stored;
    return stored != NULL;
}

bool gf_evaluate(int64_t *value, gf_bindings *bindings, gf_expression expression) {
    const gf_term *term = &bindings->layout->terms[expression];
    int64_t a = 0;
    int64_t b = 0;
    if (!expression)
        return true;
    if (term->left && !gf_evaluate(&a, bindings, term->left))
        return false;
    bool is_settled = term->op == GF_OP_AND ? a == 0 : term->op == GF_OP_OR && a != 0;
    if (!is_settled && term->right && !gf_evaluate(&b, bindings, term->right))
        return false;
    switch (term->op) {
    case GF_OP_NUMBER:
        *value = term->number;
        return true;
    case GF_OP_NAME:
        return read_name(value, bindings, (int)term->number);
    case GF_OP_CELL:
        return read_cell(value, bindings, (int)term->number, a, b);
    case GF_OP_COUNT:
        return count_cells(value, bindings, (int)term->number, a);
    case GF_OP_SUM:
        return !gf_apply(value, GF_OP_ADD, a, bindings->sums[term->number]);
    case GF_OP_AND:
    case GF_OP_OR:
        *value = (is_settled ? a : b) != 0;
        return true;
    default: {
        const char *fault = gf_apply(value, term->op, a, b);
        if (fault) {
            bindings->fault = fault;
            bindings->fault_key = term->key;
        }
        return !fault;
    }
    }
}
