#include "report/terminal.h"

#include "support/escape.h"
#include "support/span.h"
#include "support/version.h"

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

void gf_print_text(const gf_text *text) {
    gf_print_inert(stdout, text);
}

/* A message that starts with FILE:LINE: stands alone, so that an editor can jump to it. */
void gf_print_error(const char *message) {
    const char *colon = strchr(message, ':');
    bool has_place = colon && colon[1] >= '0' && colon[1] <= '9';
    gf_clear_progress();
    gf_warn("%s%s%s", has_place ? "" : gf_program_name, has_place ? "" : ": ", message);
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
