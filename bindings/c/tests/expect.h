#ifndef EXPECT_H
#define EXPECT_H

#include <stdio.h>
#include <stdlib.h>
#include <tablewalk.h>

static inline void expect(bool holds, const char *condition, int line) {
    if (holds) return;
    fprintf(stderr, "line %d: expected %s; the last error is: %s\n", line, condition, tw_last_error());
    abort();
}

#define EXPECT(...) expect((__VA_ARGS__), #__VA_ARGS__, __LINE__)

#endif
