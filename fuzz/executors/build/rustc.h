/* Rust's compiler, and the ways in which it builds a piece of code. */
#ifndef GRIDFUZZ_RUSTC_H
#define GRIDFUZZ_RUSTC_H

#include "executors/build/language.h"

typedef enum { GF_RUST_CHECKED, GF_RUST_RELEASE, GF_RUST_COMPARING } gf_rust_profile;

typedef struct {
    gf_build *build;
    gf_rust_profile profile;
    const char *root, *manifest; /* the crate's first file, and a Cargo.toml; one may be NULL */
    gf_path folder;              /* that tools run in, by which rustup picks their version */
    gf_path target;              /* this machine's */
    gf_text key;                 /* of all that has gone into the build so far */
    gf_list flags, cargo_flags;  /* ours and the user's: for every crate, and for cargo itself */
    gf_list crates;              /* rustc's flags that name the crates which the root may use */
    gf_name package;             /* the crate of the manifest */
} gf_rustc;

/* It needs `build` and `profile`. */
bool gf_rustc_open(gf_rustc *rustc, gf_error *error);
void gf_rustc_free(gf_rustc *rustc);

/* Runs a tool, and frees `command`. If it fails, what it printed is the build's complaints. */
bool gf_rust_step(gf_text *output, gf_rustc *rustc, gf_list *command, gf_error *error);

#endif
