// Whatever C passes that is wrong gets a code and a message.

#include <math.h>
#include <string.h>

#include "expect.h"

#define REFUSED(code, words, call) EXPECT((call) == (code) && strstr(tw_last_error(), words))

static const char *const FILE_NAME = "refusals.twk";

// 2 x 3, with a wall at square 1.
static tw_rules *small_board(const char *piece) {
    const uint8_t walls[] = {0, 1, 0, 0, 0, 0};
    tw_rules *rules = NULL;
    EXPECT(tw_rules_from_walls(2, 3, walls, piece, &rules) == TW_OK);
    return rules;
}

static void null_pointers(const tw_table *table) {
    const uint32_t square = 0;
    double distance = 0;
    size_t count = 0;
    tw_move move;
    tw_near near;
    tw_info info;
    tw_table *opened = NULL;
    tw_rules *rules = NULL;
    tw_goal *goal = NULL;
    tw_field *field = NULL;
    REFUSED(TW_BAD_POINTER, "`path`", tw_open(NULL, &opened));
    REFUSED(TW_BAD_POINTER, "`table`", tw_open(FILE_NAME, NULL));
    REFUSED(TW_BAD_POINTER, "`bytes`", tw_open_bytes(NULL, 100, &opened));
    REFUSED(TW_BAD_POINTER, "`rules`", tw_build(NULL, 0, NULL, &opened));
    REFUSED(TW_BAD_POINTER, "`piece`", tw_build_map("x.map", NULL, &opened));
    REFUSED(TW_BAD_POINTER, "`table`", tw_describe(NULL, &info));
    REFUSED(TW_BAD_POINTER, "`table`", tw_verify(NULL));
    REFUSED(TW_BAD_POINTER, "`is_open`", tw_is_open(table, 0, NULL));
    REFUSED(TW_BAD_POINTER, "`goal`", tw_find(table, "a1", NULL));
    REFUSED(TW_BAD_POINTER, "`name`", tw_name(table, 0, NULL, 4, &count));
    REFUSED(TW_BAD_POINTER, "`table`", tw_distance(NULL, 0, 0, &distance));
    REFUSED(TW_BAD_POINTER, "`distance`", tw_distance(table, 0, 0, NULL));
    REFUSED(TW_BAD_POINTER, "`states`", tw_path(table, 0, 2, NULL, 5, &count));
    REFUSED(TW_BAD_POINTER, "`length`", tw_path(table, 0, 2, NULL, 0, NULL));
    REFUSED(TW_BAD_POINTER, "`next`", tw_next_move(table, 0, 2, NULL));
    REFUSED(TW_BAD_POINTER, "`count`", tw_best_moves(table, 0, 2, &move, 1, NULL));
    REFUSED(TW_BAD_POINTER, "`costs`", tw_moves_from(table, 0, &move, NULL, 1, &count));
    REFUSED(TW_BAD_POINTER, "`to`", tw_distances(table, &square, NULL, 1, &distance));
    REFUSED(TW_BAD_POINTER, "cannot have", tw_distances(table, &square, &square, SIZE_MAX, &distance));
    REFUSED(TW_BAD_POINTER, "`distances`", tw_matrix(table, &square, 1, &square, 1, NULL));
    REFUSED(TW_BAD_POINTER, "`distances`", tw_distances_to(table, 0, NULL, 6));
    REFUSED(TW_BAD_POINTER, "`distances`", tw_distances_from(table, 0, NULL, 6));
    REFUSED(TW_BAD_POINTER, "`found`", tw_nearest_goals(table, 0, &square, 1, &near, 1, NULL));
    REFUSED(TW_BAD_POINTER, "`from`", tw_nearest_starts(table, NULL, 1, 0, &near, 1, &count));
    REFUSED(TW_BAD_POINTER, "`table`", tw_goal_open(NULL, 0, &goal));
    REFUSED(TW_BAD_POINTER, "`goal`", tw_goal_distance(NULL, 0, &distance));
    REFUSED(TW_BAD_POINTER, "`goal`", tw_goal_next_move(NULL, 0, &move));
    REFUSED(TW_BAD_POINTER, "`goals`", tw_field_open(table, NULL, 1, &field));
    REFUSED(TW_BAD_INPUT, "one or more", tw_field_open(table, NULL, 0, &field));
    REFUSED(TW_BAD_POINTER, "`field`", tw_field_next(NULL, NULL, 0, NULL));
    REFUSED(TW_BAD_POINTER, "`next`", tw_next(table, &square, &square, 1, NULL));
    REFUSED(TW_BAD_POINTER, "`reached`", tw_within(table, 0, 1, NULL, 1, &count));
    REFUSED(TW_BAD_POINTER, "`rules`", tw_search(NULL, &opened));
    EXPECT(!field && tw_field_look_up(NULL, 0) == TW_NO_PATH);
    tw_field_close(NULL);
    REFUSED(TW_BAD_POINTER, "`costs`", tw_rules_from_costs(2, 2, NULL, "king", &rules));
    REFUSED(TW_BAD_POINTER, "`edges`", tw_rules_from_graph(2, NULL, 1, &rules));
    REFUSED(TW_BAD_POINTER, "`rules`", tw_rules_set_turn_cost(NULL, 1));
    EXPECT(tw_distances(table, NULL, NULL, 0, NULL) == TW_OK && !*tw_rules_notes(NULL));
    EXPECT(!opened && !rules && !goal);
    tw_close(NULL);
    tw_goal_close(NULL);
    tw_rules_free(NULL);
}

static void bad_questions(const tw_table *table) {
    const uint32_t starts[] = {0, 6};
    const uint32_t goals[] = {2, 2};
    double distances[6];
    uint32_t states[2];
    size_t length = 0;
    char name[3];
    REFUSED(TW_BAD_INPUT, "is a wall", tw_distance(table, 1, 0, distances));
    REFUSED(TW_BAD_INPUT, "off the board", tw_distance(table, 0, UINT32_MAX, distances));
    REFUSED(TW_BAD_INPUT, "off the board", tw_distance(table, TW_ANY_HEADING, 0, distances));
    REFUSED(TW_BAD_INPUT, "pairs[1]", tw_distances(table, starts, goals, 2, distances));
    REFUSED(TW_BAD_INPUT, "6 items", tw_distances_to(table, 0, distances, 5));
    REFUSED(TW_BAD_INPUT, "UTF-8", tw_find(table, "\xFF", states));
    // Short arrays are filled to their ends and no further.
    EXPECT(tw_path(table, 0, 2, states, 2, &length) == TW_OK && length == 5 && states[1] == 3);
    EXPECT(tw_name(table, 5, name, sizeof name, &length) == TW_OK && length == 3 && strcmp(name, "1,") == 0);
}

static void bad_rules(void) {
    const double costs[] = {1, NAN};
    const tw_edge edges[] = {{0, 1, -1}, {1, 0, -1}, {0, 2, 1}};
    tw_rules *rules = NULL;
    tw_table *table = NULL;
    REFUSED(TW_NOT_FOUND, "no-such.map", tw_build_map("no-such.map", "king", &table));
    REFUSED(TW_BAD_INPUT, "knight", tw_rules_from_walls(2, 2, NULL, "knigth", &rules));
    REFUSED(TW_BAD_INPUT, "limit", tw_rules_from_costs(UINT32_MAX, UINT32_MAX, costs, "king", &rules));
    REFUSED(TW_BAD_INPUT, "costs[0, 1]", tw_rules_from_costs(1, 2, costs, "king", &rules));
    REFUSED(TW_BAD_INPUT, "edges[2]", tw_rules_from_graph(2, edges, 3, &rules));
    EXPECT(tw_rules_from_graph(2, edges, 2, &rules) == TW_OK);
    REFUSED(TW_BAD_INPUT, "negative", tw_build(rules, 1, NULL, &table));
    REFUSED(TW_BAD_INPUT, "takes the place of a board", tw_rules_set_turn_cost(rules, 2));
    tw_rules_free(rules);

    REFUSED(TW_BAD_INPUT, "did you mean `piece`", tw_rules_from_toml("size = 3\npeice = 'king'", &rules));
    REFUSED(TW_NOT_FOUND, "no-such.toml", tw_rules_from_file("no-such.toml", &rules));
    EXPECT(tw_rules_from_toml("size = '1x9'\npiece = 'grid4'", &rules) == TW_OK);
    REFUSED(TW_BAD_INPUT, "horizontal", tw_rules_set(rules, "wrap", "sideways"));
    EXPECT(tw_rules_set(rules, "wrap", "both") == TW_OK && tw_build(rules, 1, NULL, &table) == TW_OK);
    double round_the_back = 0;
    EXPECT(tw_distance(table, 0, 8, &round_the_back) == TW_OK && round_the_back == 1);
    tw_close(table);
    tw_rules_free(rules);

    rules = small_board("robot");
    REFUSED(TW_BAD_INPUT, "30", tw_rules_set_weights(rules, costs, 1));
    REFUSED(TW_BAD_INPUT, "wall", tw_rules_set_edges(rules, edges, 1));
    EXPECT(tw_build(rules, 1, NULL, &table) == TW_OK);
    tw_close(table);
    tw_rules_free(rules);
}

// Each copy has an allocation of its own, so that a read past its end is caught.
static void damaged_tables(void) {
    static unsigned char whole[4096];
    FILE *file = fopen(FILE_NAME, "rb");
    EXPECT(file);
    const size_t length = fread(whole, 1, sizeof whole, file);
    EXPECT(fclose(file) == 0 && length > 0 && length < sizeof whole);
    for (size_t at = 1; at < 2 * length; at++) {
        const size_t kept = at < length ? at : length;
        unsigned char *bytes = malloc(kept);
        EXPECT(bytes);
        memcpy(bytes, whole, kept);
        if (at >= length) bytes[at - length] ^= 0x10;
        tw_table *table = NULL;
        double distance = 0;
        if (tw_open_bytes(bytes, kept, &table) != TW_BAD_TABLE) {
            EXPECT(tw_distance(table, 0, 2, &distance) == TW_BAD_TABLE || distance == 4);
            EXPECT(tw_verify(table) == TW_BAD_TABLE);
        }
        tw_close(table);
        free(bytes);
    }
}

int main(void) {
    tw_rules *rules = small_board("grid4");
    tw_table *table = NULL;
    EXPECT(!*tw_last_error() && tw_build(rules, 2, FILE_NAME, &table) == TW_OK);
    tw_rules_free(rules);
    null_pointers(table);
    bad_questions(table);
    bad_rules();
    damaged_tables();
    tw_close(table);
    return remove(FILE_NAME);
}
