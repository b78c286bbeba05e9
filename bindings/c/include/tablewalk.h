// tablewalk: exact shortest paths between all squares of a board, or all nodes of a graph.
//
// A square is row * cols + col. A pose is 4 * square + heading, with 0 east, 1 south, 2 west and 3 north.
// A graph's node is its place in order. A start is a *state*: a pose if the piece has headings, and otherwise
// a square or a node. A goal is always a square or a node. A distance is INFINITY where there is no path.
//
// A function that returns an int returns TW_OK or an error code, and tw_last_error() then has the message.
// A null pointer is an error unless it is said to be allowed, or is an array of no items. Arrays must not
// overlap. Text ends with a zero byte. Tables, goals and fields can be shared by threads.

#ifndef TABLEWALK_H
#define TABLEWALK_H

// Generated from bindings/c/src by `SNAPSHOTS=overwrite cargo test -p tablewalk-c`.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The distance from every state to one goal, or to the nearest of several. tablewalk_field.h has tw_field_level.
typedef struct tw_field tw_field;

// It worked.
#define TW_OK 0

// A pointer is null or misaligned, or an array is longer than memory.
#define TW_BAD_POINTER 1

// A question or a part of the rules is wrong: a number off the board, a wall, an unknown piece, a bad map.
#define TW_BAD_INPUT 2

// There is no such file.
#define TW_NOT_FOUND 3

// A file cannot be read or written.
#define TW_IO 4

// The bytes are not a usable table: damaged, partial, newer, or no table at all.
#define TW_BAD_TABLE 5

// The work would not fit in memory or on the disk.
#define TW_NO_ROOM 6

// A bug in this library.
#define TW_INTERNAL 7

// `square | TW_ANY_HEADING` starts a piece with headings in its best one.
#define TW_ANY_HEADING 2147483648

// No state: where there is no move to make.
#define TW_NONE 4294967295

// One goal of a table, looked up once for any number of starts.
typedef struct tw_goal tw_goal;

// What to build: a board and a piece, or a graph. A change that fails leaves it as it was.
typedef struct tw_rules tw_rules;

// The distance and the shortest path between every two squares or nodes.
typedef struct tw_table tw_table;

// A square or a node that is within reach.
typedef struct tw_reached {
    uint32_t goal;
    double distance;
} tw_reached;

// One of the nearest of a list.
typedef struct tw_near {
    // The index in the list that was given.
    size_t index;
    double distance;
} tw_near;

// A square's new cost of entry. INFINITY closes it, and any other opens it.
//
// A node, or a square whose steps have weights, can only be closed, or opened again with 1. For a large piece, or in cells, it is
// a square of the map.
typedef struct tw_change {
    uint32_t square;
    double cost;
} tw_change;

// A one-way edge between two nodes, or two squares. A cost of INFINITY forbids it.
typedef struct tw_edge {
    uint32_t from;
    uint32_t to;
    double cost;
} tw_edge;

// One move.
typedef struct tw_move {
    // The state that it ends in.
    uint32_t to;
    // The move's place among the piece's moves. The start's links, or a node's edges, follow those.
    uint32_t index;
    // How many squares a slide goes, and otherwise 1.
    uint32_t hops;
} tw_move;

// A point of a map in metres.
typedef struct tw_point {
    double x;
    double y;
} tw_point;

// A table's shape and kind.
typedef struct tw_info {
    // The rows and columns of one floor, so that there are `goals / (rows * cols)` floors. Both are 0 for a graph.
    uint32_t rows;
    uint32_t cols;
    // 4 if a state is a pose, and otherwise 1.
    uint32_t headings;
    // Every state is below this, and every goal below `goals`. Walls are counted.
    uint32_t states;
    uint32_t goals;
    // The nodes, or the squares that are not walls.
    uint32_t open_goals;
    uint32_t components;
    uint32_t format_version;
    // The length of its file. This and the version are 0 for a search or a changed table.
    uint64_t bytes;
    // A hash of its rules.
    uint64_t fingerprint;
} tw_info;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The distance from each `from[i]` to `to[i]`.
int tw_distances(const struct tw_table *table,
                 const uint32_t *from,
                 const uint32_t *to,
                 size_t count,
                 double *distances);

// The distance from each `from[i]` to each `to[j]`, in `distances[i * to_count + j]`.
int tw_matrix(const struct tw_table *table,
              const uint32_t *from,
              size_t from_count,
              const uint32_t *to,
              size_t to_count,
              double *distances);

// The distance from every state to a goal, with INFINITY on walls. `count` must be the table's `states`.
int tw_distances_to(const struct tw_table *table, uint32_t to, double *distances, size_t count);

// The distance from a state to every goal, with INFINITY on walls. `count` must be the table's `goals`.
int tw_distances_from(const struct tw_table *table, uint32_t from, double *distances, size_t count);

// The state after each `from[i]` on its path to `to[i]`. At the goal, or with no path, that is the start itself.
int tw_next(const struct tw_table *table,
            const uint32_t *from,
            const uint32_t *to,
            size_t count,
            uint32_t *next);

// Each goal that is at most `limit` from a state, nearest first. `*count` counts them even past `capacity`.
int tw_within(const struct tw_table *table,
              uint32_t from,
              double limit,
              struct tw_reached *reached,
              size_t capacity,
              size_t *count);

// As tw_within, with some squares or nodes closed as by tw_changed: a unit's range among its enemies.
int tw_within_blocked(const struct tw_table *table,
                      uint32_t from,
                      double limit,
                      const uint32_t *blocked,
                      size_t blocked_count,
                      struct tw_reached *reached,
                      size_t capacity,
                      size_t *count);

// The `k` goals that are nearest from a state, nearest first. Those with no path are left out, so `*found`
// may be less than `k`. Ties go to the earlier.
int tw_nearest_goals(const struct tw_table *table,
                     uint32_t from,
                     const uint32_t *to,
                     size_t count,
                     struct tw_near *nearest,
                     size_t k,
                     size_t *found);

// Finds the `k` states from which a goal is nearest: which robots to send.
int tw_nearest_starts(const struct tw_table *table,
                      const uint32_t *from,
                      size_t count,
                      uint32_t to,
                      struct tw_near *nearest,
                      size_t k,
                      size_t *found);

// A new handle that answers exactly as a table built for the changed rules would. `table` is not touched, and may
// be closed first. It may be a changed one itself, and changes add up.
//
// A start or a goal that a change closed has no path, and is no error. A cost of more than nine decimals is rounded
// to six.
int tw_changed(const struct tw_table *table,
               const struct tw_change *changes,
               size_t count,
               struct tw_table **changed);

// Changes to steps, links and a graph's edges. Each sets a cost or adds an edge, and INFINITY takes one away.
//
// Each goes both ways in a graph that was read both ways or was undirected, unless its reverse is given too. Otherwise it is one-way.
int tw_changed_edges(const struct tw_table *table,
                     const struct tw_edge *edges,
                     size_t count,
                     struct tw_table **changed);

// As tw_changed_edges, but each is one-way in any graph.
int tw_changed_one_way(const struct tw_table *table,
                       const struct tw_edge *edges,
                       size_t count,
                       struct tw_table **changed);

// The message of this thread's last error, or "". It lasts until this thread's next error.
const char *tw_last_error(void);

// Opens the field of the nearest of `count` goals, for tw_field_level. That takes a small part of a search's time,
// and for one goal a small part of an array's memory.
int tw_field_open(const struct tw_table *table,
                  const uint32_t *goals,
                  size_t count,
                  tw_field **field);

// Opens a field in which each goal starts at its own value, so that it gives the least of distance plus value. That takes one
// search, however many goals there are. A value of INFINITY leaves its goal out.
int tw_field_open_with_values(const struct tw_table *table,
                              const uint32_t *goals,
                              const double *values,
                              size_t count,
                              tw_field **field);

// tw_field_level as a function that can be linked to, from a language that cannot include this header.
int64_t tw_field_look_up(const tw_field *field, uint32_t state);

// What a level of 1 stands for: a distance is a level times this. It is NAN for a null pointer.
double tw_field_unit(const tw_field *field);

// A state's distance, rounded as tw_distance rounds it. It is INFINITY where the level is TW_NO_PATH.
double tw_field_distance(const tw_field *field, uint32_t state);

// How many states it has: its table's `states`.
uint32_t tw_field_states(const tw_field *field);

// The whole field: the distance from every state, with INFINITY on walls. `count` must be tw_field_states.
int tw_field_distances(const tw_field *field, double *distances, size_t count);

// Which of the field's goals is nearest from each `from[i]`: its index, the first in a tie, or TW_NONE.
int tw_field_nearest(const tw_field *field, const uint32_t *from, size_t count, uint32_t *nearest);

// As tw_next, towards the field's goal that is nearest. With values, a start stays put where no move does better.
int tw_field_next(const tw_field *field,
                  const uint32_t *from,
                  size_t count,
                  uint32_t *next);

// Null is allowed.
void tw_field_close(tw_field *field);

// Looks a goal up. That takes about as long as a few distances, and a few hundred bytes.
int tw_goal_open(const struct tw_table *table, uint32_t to, struct tw_goal **goal);

// As tw_distance.
int tw_goal_distance(const struct tw_goal *goal, uint32_t from, double *distance);

// As tw_next_move.
int tw_goal_next_move(const struct tw_goal *goal, uint32_t from, struct tw_move *next);

// Null is allowed.
void tw_goal_close(struct tw_goal *goal);

// A goal by its name: a node's, or a square's, as "3,4", "e2" or a symbol that stood once on its map.
int tw_find(const struct tw_table *table, const char *name, uint32_t *goal);

// A start by its name. With headings that is a pose, as "3,4,E", or a square in its best heading.
int tw_find_start(const struct tw_table *table, const char *name, uint32_t *start);

// The square that holds a point, on floor 0 of a table whose rules have "metres". It may be a wall.
int tw_square_at(const struct tw_table *table, struct tw_point point, uint32_t *square);

// The centre of a square of such a table.
int tw_point_of(const struct tw_table *table, uint32_t square, struct tw_point *point);

// The name of a node or a square, never a pose, cut short to fit as by snprintf. `*length` is the whole name's.
int tw_name(const struct tw_table *table, uint32_t goal, char *name, size_t capacity, size_t *length);

// Writes the name of a move of this table, such as "CW" or "UR3". In a graph, it is the node that the move leads to.
int tw_move_name(const struct tw_table *table,
                 struct tw_move made,
                 char *name,
                 size_t capacity,
                 size_t *length);

// The cost of the shortest path. It takes a few reads.
int tw_distance(const struct tw_table *table, uint32_t from, uint32_t to, double *distance);

// The states from start to goal. `*length` is the whole path's, even past `capacity`, and 0 for no path.
int tw_path(const struct tw_table *table,
            uint32_t from,
            uint32_t to,
            uint32_t *states,
            size_t capacity,
            size_t *length);

// As tw_path, for a shortest path of few straight lines. It serves a piece whose moves are single steps.
int tw_straight_path(const struct tw_table *table,
                     uint32_t from,
                     uint32_t to,
                     uint32_t *states,
                     size_t capacity,
                     size_t *length);

// As tw_straight_path, but just the ends of its lines.
int tw_waypoints(const struct tw_table *table,
                 uint32_t from,
                 uint32_t to,
                 uint32_t *states,
                 size_t capacity,
                 size_t *length);

// The square to head for when the goal may be a wall or cut off: of those that the start reaches, the nearest to it as the crow flies.
int tw_closest(const struct tw_table *table,
               uint32_t from,
               uint32_t to,
               uint32_t *closest);

// The first move of the shortest path. It goes to TW_NONE if there is no path, or no need to move.
int tw_next_move(const struct tw_table *table, uint32_t from, uint32_t to, struct tw_move *next);

// Every first move that is on a shortest path, in priority order. `*count` counts them even past `capacity`.
int tw_best_moves(const struct tw_table *table,
                  uint32_t from,
                  uint32_t to,
                  struct tw_move *moves,
                  size_t capacity,
                  size_t *count);

// Each legal move from a state, and its cost. Both arrays have `capacity` items, and `*count` counts past that.
int tw_moves_from(const struct tw_table *table,
                  uint32_t from,
                  struct tw_move *moves,
                  double *costs,
                  size_t capacity,
                  size_t *count);

// The rules of a TOML file whose keys are the command's flags, such as `map`, `piece` and `turn-cost`.
int tw_rules_from_file(const char *path, struct tw_rules **rules);

// Reads rules from the text of a rules file.
int tw_rules_from_toml(const char *toml, struct tw_rules **rules);

// The board of a map file. `piece` is a built-in one, such as "grid4", "octile" or "robot", or the path of a
// .toml file. `terrain` is a legend such as "~=2.5,T=wall", or null.
int tw_rules_from_map(const char *map_path, const char *piece, const char *terrain, struct tw_rules **rules);

// A board with a wall wherever `walls[row * cols + col]` is not 0. With null, it has none.
int tw_rules_from_walls(uint32_t rows,
                        uint32_t cols,
                        const uint8_t *walls,
                        const char *piece,
                        struct tw_rules **rules);

// A board where entering a square multiplies a move's cost by `costs[row * cols + col]`. INFINITY is a wall.
int tw_rules_from_costs(uint32_t rows,
                        uint32_t cols,
                        const double *costs,
                        const char *piece,
                        struct tw_rules **rules);

// Rules for a grid with floors, where a square is `(floor * rows + row) * cols + col`. tw_rules_set_edges adds lifts.
int tw_rules_from_floors(uint32_t floors,
                         uint32_t rows,
                         uint32_t cols,
                         const double *costs,
                         const char *piece,
                         struct tw_rules **rules);

// Rules for a grid of hexagons, with the piece "hex". `layout` is "odd-r", "even-r", "odd-q" or "even-q".
int tw_rules_from_hex(uint32_t rows,
                      uint32_t cols,
                      const double *costs,
                      const char *layout,
                      struct tw_rules **rules);

// A graph whose nodes are numbered from 0. Of paths that cost the same, the earlier edges win.
int tw_rules_from_graph(uint32_t nodes, const struct tw_edge *edges, size_t count, struct tw_rules **rules);

// The graph of an edge list or a DIMACS file. tw_find gives a node's number by its name.
int tw_rules_from_graph_file(const char *path, bool both_ways, struct tw_rules **rules);

// Sets any option by its key in a rules file, to a value as its flag would be given it: "wrap" to "both", say.
int tw_rules_set(struct tw_rules *rules, const char *key, const char *value);

// Sets the cost of the piece's turns on the spot. Weights do that too, so rules cannot have both.
int tw_rules_set_turn_cost(struct tw_rules *rules, double cost);

// Gives each step its cost, by the square that it leaves. INFINITY forbids a step.
//
// For "grid4" and "robot", a square has five: east, south, west, north and stay, which is what a turn costs.
// For any other leaper, it has one for each move. `count` counts them all.
int tw_rules_set_weights(struct tw_rules *rules, const double *weights, size_t count);

// Sets the weights from a file: a planner's .w list, nested JSON, or .npy.
int tw_rules_read_weights(struct tw_rules *rules, const char *path);

// Changes single steps of a board, in place of any earlier edges. Where a leap joins an edge's squares, the
// edge sets its cost. Otherwise it adds a link, such as a stair or a portal, which keeps the heading.
int tw_rules_set_edges(struct tw_rules *rules, const struct tw_edge *edges, size_t count);

// What was assumed, skipped or rounded in making the rules or in their last change, a line each; or "".
// It lasts until they are changed or freed.
const char *tw_rules_notes(const struct tw_rules *rules);

// Null is allowed. Tables that were built from the rules do not need them.
void tw_rules_free(struct tw_rules *rules);

// Maps a table's file into memory. It reads only the header.
int tw_open(const char *path, struct tw_table **table);

// Reads a table in place, from bytes at any alignment. They must stay, unchanged, until it, its goals and its fields are closed.
int tw_open_bytes(const void *bytes,
                  size_t length,
                  struct tw_table **table);

// Builds a table on `threads` threads, or on all cores for 0. tw_rules_set can choose its "layout".
//
// With a null `path` it is in memory. Otherwise it goes into that file, unless the file already holds it.
int tw_build(const struct tw_rules *rules, uint32_t threads, const char *path, struct tw_table **table);

// Builds a table for the rules of a changed table, or of a search.
int tw_build_from(const struct tw_table *changed, uint32_t threads, const char *path, struct tw_table **table);

// Builds the table of a map file in memory, on all cores. `piece` is as for tw_rules_from_map.
int tw_build_map(const char *map_path, const char *piece, struct tw_table **table);

// Stands in for a table, where the map is too large or too brief to build. Each answer takes a search that goes no farther than it must, and is
// the same.
int tw_search(const struct tw_rules *rules,
              struct tw_table **table);

// Null is allowed. Its goals and fields stay usable until they are closed themselves.
void tw_close(struct tw_table *table);

// The table's shape and kind.
int tw_describe(const struct tw_table *table, struct tw_info *info);

// Checks every byte against its checksum. Without this, each is checked when it is first used.
int tw_verify(const struct tw_table *table);

// Whether a number is a node's, or an open square's.
int tw_is_open(const struct tw_table *table, uint32_t goal, bool *is_open);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TABLEWALK_H */

#include "tablewalk_field.h"
