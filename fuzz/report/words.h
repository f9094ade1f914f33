/* Numbers, times, lists and commands, as people read them. */
#ifndef GRIDFUZZ_WORDS_H
#define GRIDFUZZ_WORDS_H

#include "support/base.h"

gf_name gf_with_commas(int64_t number);
gf_name gf_duration(double seconds);

/* Appends a user's text, made safe to print. */
void gf_add_plain(gf_text *out, const char *text);
/* Appends "a, b and c". */
void gf_add_names(gf_text *out, const gf_list *names);

/* How the user named what is tested, so that a next command can name it too. */
typedef struct {
    char *sim;     /* as it was typed, or NULL */
    gf_text words; /* the options that chose the subject, each after a space */
    bool raw;
} gf_invocation;

/* The next thing to type: this program, the words, and then `path`, quoted, if there is one. */
void gf_add_command(gf_text *out, const char *words, const char *path);

#endif
