/* A Cargo package, built by its own manifest, lock file and configuration, but in the cache. */
#ifndef GRIDFUZZ_CARGO_H
#define GRIDFUZZ_CARGO_H

#include "executors/build/rustc.h"

/* Adds it and its dependencies to the `crates`, and its sources to the snapshot. */
bool gf_build_package(gf_rustc *rustc, gf_error *error);

#endif
