/* Results go to standard output; progress and errors to standard error. */
#include "cli/cli.h"

#include "compare/answers.h"
#include "host/install.h"
#include "input/registry.h"
#include "report/explanation.h"
#include "support/escape.h"

#include <math.h>
#include <sys/ioctl.h>
#include <unistd.h>

static bool is_terminal(FILE *stream) {
    const char *term = getenv("TERM");
    return isatty(fileno(stream)) && !(term && strcmp(term, "dumb") == 0);
}

bool gf_use_colour(FILE *stream) {
    const char *refused = getenv("NO_COLOR");
    return is_terminal(stream) && !(refused && *refused);
}

void gf_print_text(gf_text *text) {
    fwrite(gf_string(text), 1, text->size, stdout);
    gf_text_free(text);
}

void gf_print_json(const json_t *object) {
    gf_text text = {0};
    gf_json_dump(&text, object, true);
    gf_text_puts(&text, "\n");
    gf_print_text(&text);
}

/* A message that starts with FILE:LINE: stands alone, so that an editor can jump to it. */
void gf_print_error(const char *message) {
    const char *colon = strchr(message, ':');
    bool has_place = colon && colon[1] >= '0' && colon[1] <= '9';
    gf_text safe = {0};
    gf_escape_plain(&safe, message, strlen(message));
    gf_clear_progress();
    fprintf(stderr, "%s%s%s\n", has_place ? "" : gf_program_name, has_place ? "" : ": ",
            gf_string(&safe));
    gf_text_free(&safe);
}

gf_name gf_with_commas(int64_t number) {
    gf_name text;
    if (number < 1000)
        gf_format(text.s, sizeof text.s, "%lld", (long long)number);
    else
        gf_format(text.s, sizeof text.s, "%s,%03d", gf_with_commas(number / 1000).s,
                  (int)(number % 1000));
    return text;
}

gf_name gf_duration(double seconds) {
    gf_name text;
    long long whole = llround(seconds);
    if (whole < 60)
        gf_format(text.s, sizeof text.s, "%.*fs", seconds < 9.95, seconds);
    else if (whole < 3600)
        gf_format(text.s, sizeof text.s, "%lldm%02llds", whole / 60, whole % 60);
    else
        gf_format(text.s, sizeof text.s, "%lldh%02lldm", whole / 3600, whole / 60 % 60);
    return text;
}

void gf_add_command(gf_text *out, const char *words, const char *path) {
    gf_escape_shell(out, gf_own_command().s);
    gf_text_printf(out, " %s%s", words, path ? " " : "");
    if (path)
        gf_escape_shell(out, gf_relative(path).s);
}

void gf_print_findings(const json_t *findings) {
    bool colour = gf_use_colour(stdout);
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *finding = json_array_get(findings, i);
        gf_text text = {0};
        gf_list names = {0};
        gf_json_to_list(&names, json_object_get(finding, "differing"));
        if (names.count == 0)
            gf_list_add(&names, gf_json_get(finding, "subject"));
        gf_text_printf(&text, "\n%s%s%s  %s in ", colour ? "\033[1;31m" : "",
                       gf_json_get(finding, "id"), colour ? "\033[m" : "",
                       gf_json_get(finding, "kind"));
        gf_text_names(&text, &names);
        gf_text_printf(&text, ": %s\n", gf_json_get(finding, "summary"));
        if (*gf_json_get(finding, "url"))
            gf_text_printf(&text, "  %s\n", gf_json_get(finding, "url"));
        gf_text_printf(&text, "  %s\n", gf_json_get(finding, "repro"));
        gf_print_text(&text);
        gf_list_free(&names);
    }
}

void gf_print_not_run(const gf_list *names) {
    if (names->count == 0)
        return;
    gf_text text = {0};
    gf_text_puts(&text, "Not run, since this CPU cannot: ");
    gf_text_names(&text, names);
    gf_text_puts(&text, ".\n");
    gf_print_text(&text);
}

static int lines_on_screen;

void gf_clear_progress(void) {
    if (lines_on_screen > 0)
        fprintf(stderr, "\033[%dA\r\033[J", lines_on_screen);
    lines_on_screen = 0;
}

/* Lines are cut to the window, since one that wraps could not be drawn over. */
static void redraw(const char *lines) {
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    int width = window.ws_col > 1 ? window.ws_col - 1 : 79;
    int height = window.ws_row > 1 ? window.ws_row - 1 : 23;
    gf_text screen = {0};
    if (lines_on_screen > 0)
        gf_text_printf(&screen, "\033[%dA", lines_on_screen);
    lines_on_screen = 0;
    for (gf_span line, rest = {lines, strlen(lines)};
         lines_on_screen < height && gf_next_line(&line, &rest); lines_on_screen++)
        gf_text_printf(&screen, "\r%.*s\033[K\n", (int)gf_min((int64_t)line.size, width),
                       line.data);
    fprintf(stderr, "%s\033[J", gf_string(&screen));
    gf_text_free(&screen);
}

void gf_show_progress(const char *lines) {
    static double began;
    static double next;
    double now = gf_now();
    bool live = is_terminal(stderr);
    if (began == 0) {
        began = now;
        next = live ? now : now + 2;
    }
    if (now < next)
        return;
    next = now + (live ? 0.2 : fmin(600, 5 + (now - began) / 4));
    if (live)
        redraw(lines);
    else
        fprintf(stderr, "%.*s\n", (int)strcspn(lines, "\n"), lines);
}
