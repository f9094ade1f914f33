/* What this program is called. CMake writes the definitions from registry.c.in. */
#ifndef GRIDFUZZ_VERSION_H
#define GRIDFUZZ_VERSION_H

extern const char gf_program_name[], gf_version[];

#endif
