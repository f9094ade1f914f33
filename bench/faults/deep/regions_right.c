#undef PLANTED
#include "regions.c" /* NOLINT(bugprone-suspicious-include) */
