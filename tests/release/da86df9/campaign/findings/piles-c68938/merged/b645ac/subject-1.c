#include <piles.h>
