#define MOST 2
