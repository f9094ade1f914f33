#define GF_RANDOM_FUNCTION
#include "input/random.h"
