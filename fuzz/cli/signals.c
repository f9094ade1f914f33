/* Ending in order on Ctrl-C, on a scheduler's signal, or when the terminal closes. */
#include "cli/cli.h"

#include <unistd.h>

/* One Ctrl-C can arrive twice, through a wrapper, so it takes a third to leave at once. */
static void ask_to_stop(int signal_number) {
    static volatile sig_atomic_t count;
    gf_stop_signal = signal_number;
    if (++count > 2 && signal_number == SIGINT)
        _exit(128 + signal_number);
}

void gf_catch_stop_signals(void) {
    struct sigaction action = {.sa_handler = ask_to_stop, .sa_flags = SA_RESTART};
    struct sigaction hangup;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* as under nohup */
        sigaction(SIGHUP, &action, NULL);
}
