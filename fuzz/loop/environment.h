/* The variables that hosts, fuzz targets and the AFL++ mutator are started with. */
#ifndef GRIDFUZZ_LOOP_ENVIRONMENT_H
#define GRIDFUZZ_LOOP_ENVIRONMENT_H

#define GF_ENV_CONFIG "GRIDFUZZ_SETUP"      /* a built configuration, as JSON */
#define GF_ENV_SIM "GRIDFUZZ_SIM"           /* without that, the simulation of the AFL++ mutator */
#define GF_ENV_LIMITS "GRIDFUZZ_LIMITS"     /* as in gf_domain_init */
#define GF_ENV_LINK "GRIDFUZZ_LINK"         /* the path of an engine's gf_engine_link */
#define GF_ENV_COMPARES "GRIDFUZZ_COMPARES" /* the path of a module that traces its comparisons */
#define GF_ENV_MERGES "GRIDFUZZ_MERGES"     /* a corpus is kept for edges and situations alone */
#define GF_ENV_BLIND "GRIDFUZZ_BLIND" /* no situations and no mutator: a baseline to measure */

#endif
