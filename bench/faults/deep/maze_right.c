#undef PLANTED
#include "maze.c" /* NOLINT(bugprone-suspicious-include) */
