/* A child of a process that has used its threads can still build and ask. */
#include <sys/wait.h>
#include <tablewalk.h>
#include <unistd.h>

enum { SIDE = 40, PAIRS = 100000, SECONDS = 60 };

static int builds_and_answers(void) {
    static uint8_t walls[SIDE * SIDE];
    static uint32_t corners[PAIRS];
    static double distances[PAIRS];
    tw_rules *rules = NULL;
    tw_table *table = NULL;
    distances[PAIRS - 1] = 1;
    const int failed = tw_rules_from_walls(SIDE, SIDE, walls, "king", &rules) || tw_build(rules, 0, NULL, &table) ||
                       tw_distances(table, corners, corners, PAIRS, distances) || tw_verify(table);
    tw_close(table);
    tw_rules_free(rules);
    return !failed && distances[PAIRS - 1] == 0;
}

int main(void) {
    int status = 1;
    if (!builds_and_answers()) {
        return 1;
    }
    if (fork() == 0) {
        alarm(SECONDS);
        _exit(!builds_and_answers());
    }
    return wait(&status) < 0 || status != 0;
}
