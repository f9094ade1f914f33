#include "description/expression_parser.h"

#include "input/expression.h"

#include <ctype.h>

enum { DEEPEST = 32, TIGHTEST = 6 };

typedef struct {
    gf_layout *layout;
    gf_visible visible;
    const char *text, *at, *key;
    int depth;
    gf_error *error;
} parser;

int gf_variable_named(const gf_layout *layout, const char *name) {
    for (int i = 0; i < layout->variable_count; i++)
        if (strcmp(layout->variables[i].range.name, name) == 0)
            return i;
    return GF_NONE;
}

int gf_grid_named(const gf_layout *layout, const char *name) {
    for (int i = 0; i < layout->grid_count; i++)
        if (strcmp(layout->grids[i].name, name) == 0)
            return i;
    return GF_NONE;
}

size_t gf_name_size(const char *text) {
    size_t size = 0;
    while (isalpha((unsigned char)text[size]) || text[size] == '_' ||
           (size > 0 && isdigit((unsigned char)text[size])))
        size++;
    return size;
}

/* An operator's extremes lie where each operand is at an end of its range, or beside zero. */
static void bound_by_operands(gf_term *term, const gf_term *a, const gf_term *b) {
    const int64_t of_a[] = {a->min, a->max, -1, 0, 1};
    const int64_t of_b[] = {b->min, b->max, b->max - (b->max > b->min), -1, 0, 1};
    term->min = INT64_MAX;
    term->max = -INT64_MAX;
    for (size_t i = 0; i < GF_COUNT(of_a) * GF_COUNT(of_b); i++) {
        int64_t x = gf_clamp(of_a[i / GF_COUNT(of_b)], a->min, a->max);
        int64_t y = gf_clamp(of_b[i % GF_COUNT(of_b)], b->min, b->max);
        int64_t value = 0;
        bool failed = gf_apply(&value, term->op, x, y) != NULL || value == INT64_MIN;
        if (failed && (term->op == GF_OP_DIVIDE || (term->op == GF_OP_POWER && y < 0)))
            continue;
        term->min = failed ? -INT64_MAX : gf_min(term->min, value);
        term->max = failed ? INT64_MAX : gf_max(term->max, value);
    }
    if (term->min > term->max)
        term->min = term->max = 0;
}

bool gf_combine(gf_expression *expression, gf_layout *layout, gf_term term, gf_error *error) {
    const gf_term *a = &layout->terms[term.left];
    const gf_term *b = &layout->terms[term.right];
    if (layout->term_count == GF_MAX_TERMS)
        return gf_fail(error, "%s: the description's expressions have more than %d terms", term.key,
                       GF_MAX_TERMS - 1);
    term.names |= a->names | b->names;
    term.last_section = (int)gf_max(term.last_section, gf_max(a->last_section, b->last_section));
    if (term.op == GF_OP_NUMBER) {
        term.min = term.max = term.number;
    } else if (term.op == GF_OP_REMAINDER) {
        int64_t most = gf_max(1, gf_max(llabs(b->min), llabs(b->max))) - 1;
        term.min = gf_clamp(a->min, -most, 0);
        term.max = gf_clamp(a->max, 0, most);
    } else if (term.op == GF_OP_AND || term.op == GF_OP_OR || term.op >= GF_OP_EQUAL) {
        term.max = 1;
    } else if (term.op >= GF_OP_ADD) {
        bound_by_operands(&term, a, b);
    }
    *expression = layout->term_count++;
    layout->terms[*expression] = term;
    return true;
}

static bool add(gf_expression *expression, parser *p, gf_term term) {
    term.key = p->key;
    return gf_combine(expression, p->layout, term, p->error);
}

static bool accept(parser *p, const char *token) {
    p->at += strspn(p->at, " \t");
    if (!gf_starts_with(p->at, token))
        return false;
    p->at += strlen(token);
    return true;
}

static bool refuse(parser *p, const char *wanted) {
    return gf_fail(p->error, "%s: expected %s at character %zu of \"%.200s\"", p->key, wanted,
                   (size_t)(p->at - p->text) + 1, p->text);
}

static bool expect(parser *p, const char *token) {
    return accept(p, token) || refuse(p, gf_namef("'%s'", token).s);
}

static bool parse_binary(gf_expression *expression, parser *p, int level);

static gf_name take_name(parser *p) {
    accept(p, "");
    size_t size = gf_name_size(p->at);
    p->at += size;
    return gf_namef("%.*s", (int)size, p->at - size);
}

static bool refuse_name(parser *p, const char *name, const char *what) {
    return gf_fail(p->error,
                   "%s: '%s' is not %s that comes earlier in the input, here or around it", p->key,
                   name, what);
}

static void bound_by_words(gf_term *term, const char *const *words) {
    term->min = term->max = gf_meaning_of(words, 0);
    for (int64_t i = 1; words[i]; i++) {
        term->min = gf_max(-INT64_MAX, gf_min(term->min, gf_meaning_of(words, i)));
        term->max = gf_max(term->max, gf_meaning_of(words, i));
    }
}

static bool use_grid(gf_term *term, parser *p, const char *name) {
    int id = gf_grid_named(p->layout, name);
    if (id == GF_NONE || !(p->visible.grids >> id & 1))
        return refuse_name(p, name, "a grid");
    const gf_grid_rules *grid = &p->layout->grids[id];
    term->number = id;
    term->last_section = grid->section;
    gf_element element = grid->range.element;
    if (gf_is_float(element) || (element == GF_UINT64 && grid->range.highest > INT64_MAX))
        return gf_fail(p->error, "%s: '%s' holds %s, and expressions are of signed integers",
                       p->key, name, gf_element_names[element]);
    term->max = (int64_t)grid->rows.max * grid->columns.max;
    if (term->op == GF_OP_CELL) {
        term->min = gf_max(-INT64_MAX,
                           gf_meaning_of_cell(grid, gf_bits_at_rank(element, grid->range.lowest)));
        term->max = gf_meaning_of_cell(grid, gf_bits_at_rank(element, grid->range.highest));
    }
    if (term->op == GF_OP_CELL && grid->cells)
        bound_by_words(term, grid->cells);
    return true;
}

/* A value that indexes a grid, by itself, is a place in it. */
static void mark_place(parser *p, gf_expression index, int grid, gf_axis axis) {
    gf_names names = p->layout->terms[index].names;
    gf_variable *variable = names ? &p->layout->variables[__builtin_ctzll(names)] : NULL;
    if (!variable || names & (names - 1) || variable->is_size || variable->words)
        return;
    const gf_grid_rules *rules = &p->layout->grids[grid];
    bool counts_cells = variable->grid == grid && variable->axis != axis &&
                        variable->range.max > gf_max(rules->rows.max, rules->columns.max);
    variable->grid = grid;
    variable->axis = counts_cells ? GF_BOTH_AXES : axis;
    variable->origin = (int)gf_clamp(
        variable->range.min - (counts_cells ? 0 : gf_max(0, p->layout->terms[index].min)), 0, 1);
}

static bool parse_cell(gf_expression *expression, parser *p, const char *name) {
    gf_term term = {.op = GF_OP_CELL};
    if (!use_grid(&term, p, name) || !parse_binary(&term.left, p, 0) || !expect(p, "]") ||
        !expect(p, "[") || !parse_binary(&term.right, p, 0) || !expect(p, "]"))
        return false;
    mark_place(p, term.left, (int)term.number, GF_ROW_AXIS);
    mark_place(p, term.right, (int)term.number, GF_COLUMN_AXIS);
    return add(expression, p, term);
}

/* It reaches into repeats, so any name that has come is in sight. */
static bool parse_sum(gf_expression *expression, parser *p) {
    gf_term term = {.op = GF_OP_SUM, .number = p->layout->sum_count, .max = INT64_MAX};
    gf_visible outside = p->visible;
    if (!p->visible.allows_sum || p->depth > 1 ||
        !gf_starts_with(p->text + strspn(p->text, " "), "sum"))
        return gf_fail(p->error, "%s: " GF_USE_OF_SUM, p->key);
    if (p->layout->sum_count == GF_MAX_SUMS)
        return gf_fail(p->error, "%s: there are more than %d sums", p->key, GF_MAX_SUMS);
    p->visible = (gf_visible){~(gf_names)0, ~0U, false};
    p->layout->sum_count++;
    bool ok = parse_binary(&term.left, p, 0) && expect(p, ")") && add(expression, p, term);
    p->visible = outside;
    return ok;
}

static bool parse_call(gf_expression *expression, parser *p, const char *name) {
    gf_term term = {.op = GF_OP_COUNT};
    if (strcmp(name, "count") == 0)
        return use_grid(&term, p, take_name(p).s) && expect(p, ",") &&
               parse_binary(&term.left, p, 0) && expect(p, ")") && add(expression, p, term);
    if (strcmp(name, "sum") == 0)
        return parse_sum(expression, p);
    if (!gf_has_word("min max pow", name))
        return gf_fail(p->error, "%s: '%s' is not min, max, pow, count or sum", p->key, name);
    term.op = name[1] == 'i' ? GF_OP_MIN : name[1] == 'a' ? GF_OP_MAX : GF_OP_POWER;
    return parse_binary(&term.left, p, 0) && expect(p, ",") && parse_binary(&term.right, p, 0) &&
           expect(p, ")") && add(expression, p, term);
}

static bool parse_name(gf_expression *expression, parser *p) {
    gf_name name = take_name(p);
    if (!*name.s)
        return refuse(p, "a number, a name or '('");
    if (accept(p, "("))
        return parse_call(expression, p, name.s);
    if (accept(p, "["))
        return parse_cell(expression, p, name.s);
    int id = gf_variable_named(p->layout, name.s);
    if (id == GF_NONE || !(p->visible.variables & gf_name_bit(id)))
        return refuse_name(p, name.s, "a value");
    const gf_variable *variable = &p->layout->variables[id];
    if (variable->is_real)
        return gf_fail(p->error, "%s: '%s' is a real, and expressions are of integers", p->key,
                       name.s);
    gf_term term = {.op = GF_OP_NAME,
                    .number = id,
                    .names = gf_name_bit(id),
                    .last_section = variable->section,
                    .min = variable->range.min,
                    .max = variable->range.max};
    if (variable->words)
        bound_by_words(&term, variable->words);
    return add(expression, p, term);
}

static bool parse_operand(gf_expression *expression, parser *p) {
    gf_term term = {.op = GF_OP_NUMBER};
    if (accept(p, "("))
        return parse_binary(expression, p, 0) && expect(p, ")");
    if (accept(p, "-") || accept(p, "!")) { /* 0 - x, and 0 == x */
        gf_term unary = {.op = p->at[-1] == '-' ? GF_OP_SUBTRACT : GF_OP_EQUAL};
        return add(&unary.left, p, term) && parse_binary(&unary.right, p, TIGHTEST) &&
               add(expression, p, unary);
    }
    if (p->at[0] == '\'' && p->at[1] && p->at[2] == '\'') {
        term.number = gf_meaning_of((const char *[]){(char[]){p->at[1], '\0'}}, 0);
        p->at += 3;
        return add(expression, p, term);
    }
    size_t digits = strspn(p->at, "0123456789");
    if (digits == 0)
        return parse_name(expression, p);
    if (!gf_parse_integer(&term.number, p->at, digits))
        return gf_fail(p->error, "%s: a number overflows 64 bits", p->key);
    p->at += digits;
    return add(expression, p, term);
}

/* As in C. A longer sign comes before its own first character. */
static const struct {
    const char *sign;
    int level;
    gf_operator op;
} operators[] = {{"||", 0, GF_OP_OR},      {"&&", 1, GF_OP_AND},     {"==", 2, GF_OP_EQUAL},
                 {"!=", 2, GF_OP_UNEQUAL}, {"<=", 3, GF_OP_AT_MOST}, {">=", 3, GF_OP_AT_LEAST},
                 {"<", 3, GF_OP_LESS},     {">", 3, GF_OP_MORE},     {"+", 4, GF_OP_ADD},
                 {"-", 4, GF_OP_SUBTRACT}, {"*", 5, GF_OP_MULTIPLY}, {"/", 5, GF_OP_DIVIDE},
                 {"%", 5, GF_OP_REMAINDER}};

static bool parse_binary(gf_expression *expression, parser *p, int level) {
    if (++p->depth > DEEPEST)
        return gf_fail(p->error, "%s: is nested more than %d deep", p->key, DEEPEST);
    bool ok = parse_operand(expression, p);
    for (size_t i = 0, comparisons = 0; ok && i < GF_COUNT(operators);) {
        if (operators[i].level < level || !accept(p, operators[i].sign)) {
            i++;
            continue;
        }
        /* In C, 1 <= a <= 9 is always true. */
        comparisons = operators[i].level == 3 ? comparisons + 1 : 0;
        if (comparisons > 1)
            return gf_fail(p->error, "%s: join two comparisons with &&", p->key);
        gf_term term = {.op = operators[i].op, .left = *expression};
        ok = parse_binary(&term.right, p, operators[i].level + 1) && add(expression, p, term);
        i = 0;
    }
    p->depth--;
    return ok;
}

bool gf_parse_expression(gf_expression *expression, gf_layout *layout, gf_visible visible,
                         const char *text, const char *key, gf_error *error) {
    parser p = {layout, visible, text, text, key, 0, error};
    return parse_binary(expression, &p, 0) && accept(&p, "") &&
           (!*p.at || refuse(&p, "an operator"));
}
