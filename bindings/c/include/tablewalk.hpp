// tablewalk for C++17: owners for the handles of tablewalk.h, with exceptions in place of error codes.
// That header says how states are numbered, and what each function does.
//
//     tablewalk::Table table(tablewalk::Rules::from_map("warehouse.map", "robot"));
//     double cost = table.distance(pose, goal);

#ifndef TABLEWALK_HPP
#define TABLEWALK_HPP

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "tablewalk.h"

namespace tablewalk {

using Change = tw_change;
using Edge = tw_edge;
using Info = tw_info;
using Move = tw_move;
using Near = tw_near;
using Point = tw_point;
using Reached = tw_reached;

// A piece with headings starts from a pose, and its paths are poses. A goal is always a square.
enum class Heading : uint8_t { east, south, west, north };

constexpr uint32_t pose(uint32_t square, Heading heading) { return 4 * square + static_cast<uint32_t>(heading); }
constexpr uint32_t square_of(uint32_t pose) { return pose / 4; }
constexpr Heading heading_of(uint32_t pose) { return static_cast<Heading>(pose % 4); }

class Error : public std::runtime_error {
  public:
    Error(int code, const char *message) : std::runtime_error(message), code_(code) {}

    // TW_BAD_INPUT, TW_BAD_TABLE and so on.
    [[nodiscard]] int code() const noexcept { return code_; }

  private:
    int code_;
};

namespace detail {

[[noreturn]] inline void fail(int code) { throw Error(code, tw_last_error()); }

inline void check(int code) {
    if (code != TW_OK) fail(code);
}

// Calls a function whose last argument is its result.
template <class Result, class Function, class... Arguments> Result result(Function function, Arguments... arguments) {
    Result value{};
    check(function(arguments..., &value));
    return value;
}

// Calls a function that fills an array and counts past its end, again if the array was too short.
template <class Item, class Function, class... Arguments>
std::vector<Item> list(std::size_t guess, Function function, Arguments... arguments) {
    std::vector<Item> items(guess);
    const auto count = result<std::size_t>(function, arguments..., items.data(), guess);
    items.resize(count);
    if (count > guess) result<std::size_t>(function, arguments..., items.data(), count);
    return items;
}

// Calls a function that writes text as snprintf does: for its length, and then for the text.
template <class Function, class... Arguments> std::string text(Function function, Arguments... arguments) {
    std::string found(result<std::size_t>(function, arguments..., nullptr, std::size_t{0}), ' ');
    result<std::size_t>(function, arguments..., found.data(), found.size() + 1);
    return found;
}

inline std::optional<Move> if_any(Move move) { return move.to == TW_NONE ? std::nullopt : std::optional(move); }

inline void check_size(std::size_t found, std::size_t expected, const char *message) {
    if (found != expected) throw Error(TW_BAD_INPUT, message);
}

struct Close {
    void operator()(tw_rules *rules) const noexcept { tw_rules_free(rules); }
    void operator()(tw_table *table) const noexcept { tw_close(table); }
    void operator()(tw_goal *goal) const noexcept { tw_goal_close(goal); }
    void operator()(tw_field *field) const noexcept { tw_field_close(field); }
};

template <class Handle> using Owner = std::unique_ptr<Handle, Close>;

} // namespace detail

// What to build: a board and a piece, or a graph.
class Rules {
  public:
    static Rules from_file(const std::string &path) { return made(tw_rules_from_file, path.c_str()); }
    static Rules from_toml(const std::string &toml) { return made(tw_rules_from_toml, toml.c_str()); }
    static Rules from_map(const std::string &path, const std::string &piece, const std::string &terrain = "") {
        return made(tw_rules_from_map, path.c_str(), piece.c_str(), terrain.c_str());
    }

    static Rules open_board(uint32_t rows, uint32_t cols, const std::string &piece) {
        return made(tw_rules_from_walls, rows, cols, nullptr, piece.c_str());
    }

    static Rules from_walls(uint32_t rows, uint32_t cols, const std::vector<uint8_t> &walls, const std::string &piece) {
        detail::check_size(walls.size(), std::size_t{rows} * cols, "`walls` must have rows * cols items");
        return made(tw_rules_from_walls, rows, cols, walls.data(), piece.c_str());
    }

    static Rules from_costs(uint32_t rows, uint32_t cols, const std::vector<double> &costs, const std::string &piece) {
        detail::check_size(costs.size(), std::size_t{rows} * cols, "`costs` must have rows * cols items");
        return made(tw_rules_from_costs, rows, cols, costs.data(), piece.c_str());
    }
    /// A square is `(floor * rows + row) * cols + col`.
    static Rules from_floors(uint32_t floors, uint32_t rows, uint32_t cols, const std::vector<double> &costs,
                             const std::string &piece) {
        detail::check_size(costs.size(), std::size_t{floors} * rows * cols,
                           "`costs` must have floors * rows * cols items");
        return made(tw_rules_from_floors, floors, rows, cols, costs.data(), piece.c_str());
    }
    /// `layout` is "odd-r", "even-r", "odd-q" or "even-q".
    static Rules from_hex(uint32_t rows, uint32_t cols, const std::vector<double> &costs, const std::string &layout) {
        detail::check_size(costs.size(), std::size_t{rows} * cols, "`costs` must have rows * cols items");
        return made(tw_rules_from_hex, rows, cols, costs.data(), layout.c_str());
    }

    static Rules from_graph(uint32_t nodes, const std::vector<Edge> &edges) {
        return made(tw_rules_from_graph, nodes, edges.data(), edges.size());
    }

    static Rules from_graph_file(const std::string &path, bool both_ways = false) {
        return made(tw_rules_from_graph_file, path.c_str(), both_ways);
    }

    Rules &set(const std::string &key, const std::string &value) {
        return changed(tw_rules_set(get(), key.c_str(), value.c_str()));
    }
    Rules &set_turn_cost(double cost) { return changed(tw_rules_set_turn_cost(get(), cost)); }
    Rules &set_weights(const std::vector<double> &weights) {
        return changed(tw_rules_set_weights(get(), weights.data(), weights.size()));
    }
    Rules &read_weights(const std::string &path) { return changed(tw_rules_read_weights(get(), path.c_str())); }
    Rules &set_edges(const std::vector<Edge> &edges) {
        return changed(tw_rules_set_edges(get(), edges.data(), edges.size()));
    }

    [[nodiscard]] std::string notes() const { return tw_rules_notes(get()); }
    [[nodiscard]] tw_rules *get() const noexcept { return rules_.get(); }

  private:
    explicit Rules(tw_rules *rules) : rules_(rules) {}

    template <class Function, class... Arguments> static Rules made(Function function, Arguments... arguments) {
        return Rules(detail::result<tw_rules *>(function, arguments...));
    }

    Rules &changed(int code) {
        detail::check(code);
        return *this;
    }

    detail::Owner<tw_rules> rules_;
};

// One goal of a table, looked up once for any number of starts. It may outlive its table.
class Goal {
  public:
    explicit Goal(tw_goal *goal) : goal_(goal) {}

    [[nodiscard]] double distance(uint32_t from) const {
        return detail::result<double>(tw_goal_distance, goal_.get(), from);
    }

    [[nodiscard]] std::optional<Move> next_move(uint32_t from) const {
        return detail::if_any(detail::result<Move>(tw_goal_next_move, goal_.get(), from));
    }

  private:
    detail::Owner<tw_goal> goal_;
};

// The distance from every state to one goal, or to the nearest of several, at about an array's speed.
// It can be shared by threads, and may outlive its table.
class Field {
  public:
    explicit Field(tw_field *field) : field_(field) {}

    // A whole number of `unit`s, or TW_NO_PATH.
    [[nodiscard]] int64_t level(uint32_t from) const noexcept { return tw_field_level(field_.get(), from); }
    [[nodiscard]] double unit() const noexcept { return tw_field_unit(field_.get()); }
    [[nodiscard]] double distance(uint32_t from) const noexcept { return tw_field_distance(field_.get(), from); }

    [[nodiscard]] std::vector<uint32_t> next(const std::vector<uint32_t> &from) const {
        std::vector<uint32_t> found(from.size());
        detail::check(tw_field_next(field_.get(), from.data(), found.size(), found.data()));
        return found;
    }

    // The index of the goal that wins from each start, or TW_NONE.
    [[nodiscard]] std::vector<uint32_t> nearest(const std::vector<uint32_t> &from) const {
        std::vector<uint32_t> found(from.size());
        detail::check(tw_field_nearest(field_.get(), from.data(), found.size(), found.data()));
        return found;
    }

    // For every state.
    [[nodiscard]] std::vector<double> distances() const {
        std::vector<double> found(tw_field_states(field_.get()));
        detail::check(tw_field_distances(field_.get(), found.data(), found.size()));
        return found;
    }

  private:
    detail::Owner<tw_field> field_;
};

// The distance and the shortest path between every two squares or nodes. It can be shared by threads.
class Table {
  public:
    // Builds in memory; or into the file `path`, unless that already holds the table. 0 threads is all cores.
    explicit Table(const Rules &rules, const std::string &path = "", uint32_t threads = 0)
        : Table(detail::result<tw_table *>(tw_build, rules.get(), threads, path.empty() ? nullptr : path.c_str())) {}

    static Table open(const std::string &path) { return Table(detail::result<tw_table *>(tw_open, path.c_str())); }

    // Builds nothing: each answer takes a search, and is the same as a table's.
    static Table search(const Rules &rules) { return Table(detail::result<tw_table *>(tw_search, rules.get())); }

    // The bytes must outlive the table, its goals and its fields.
    static Table from_bytes(const void *bytes, std::size_t length) {
        return Table(detail::result<tw_table *>(tw_open_bytes, bytes, length));
    }

    // Answers as a table built for the changed rules would. This one is not touched.
    [[nodiscard]] Table changed(const std::vector<Change> &changes) const {
        return Table(detail::result<tw_table *>(tw_changed, get(), changes.data(), changes.size()));
    }
    [[nodiscard]] Table changed_edges(const std::vector<Edge> &edges) const {
        return Table(detail::result<tw_table *>(tw_changed_edges, get(), edges.data(), edges.size()));
    }
    [[nodiscard]] Table changed_one_way(const std::vector<Edge> &edges) const {
        return Table(detail::result<tw_table *>(tw_changed_one_way, get(), edges.data(), edges.size()));
    }

    // A whole table for the rules of a changed one, or of a search.
    [[nodiscard]] Table build(const std::string &path = "", uint32_t threads = 0) const {
        return Table(detail::result<tw_table *>(tw_build_from, get(), threads, path.empty() ? nullptr : path.c_str()));
    }

    [[nodiscard]] double distance(uint32_t from, uint32_t to) const {
        return detail::result<double>(tw_distance, get(), from, to);
    }

    // Empty if there is no path.
    [[nodiscard]] std::vector<uint32_t> path(uint32_t from, uint32_t to) const {
        return detail::list<uint32_t>(256, tw_path, get(), from, to);
    }

    // A shortest path of few straight lines, and the ends of those.
    [[nodiscard]] std::vector<uint32_t> straight_path(uint32_t from, uint32_t to) const {
        return detail::list<uint32_t>(1024, tw_straight_path, get(), from, to);
    }
    [[nodiscard]] std::vector<uint32_t> waypoints(uint32_t from, uint32_t to) const {
        return detail::list<uint32_t>(64, tw_waypoints, get(), from, to);
    }

    // The square to head for, when the goal may be a wall or cut off.
    [[nodiscard]] uint32_t closest(uint32_t from, uint32_t to) const {
        return detail::result<uint32_t>(tw_closest, get(), from, to);
    }

    [[nodiscard]] std::optional<Move> next_move(uint32_t from, uint32_t to) const {
        return detail::if_any(detail::result<Move>(tw_next_move, get(), from, to));
    }

    [[nodiscard]] std::vector<Move> best_moves(uint32_t from, uint32_t to) const {
        return detail::list<Move>(8, tw_best_moves, get(), from, to);
    }

    // Each legal move, with its cost.
    [[nodiscard]] std::vector<std::pair<Move, double>> moves_from(uint32_t from) const {
        const auto count = detail::result<std::size_t>(tw_moves_from, get(), from, nullptr, nullptr, std::size_t{0});
        std::vector<Move> moves(count);
        std::vector<double> costs(count);
        detail::result<std::size_t>(tw_moves_from, get(), from, moves.data(), costs.data(), count);
        std::vector<std::pair<Move, double>> both(count);
        for (std::size_t index = 0; index < count; index++) both[index] = {moves[index], costs[index]};
        return both;
    }

    [[nodiscard]] Goal goal(uint32_t to) const { return Goal(detail::result<tw_goal *>(tw_goal_open, get(), to)); }

    [[nodiscard]] Field field(uint32_t to) const { return field(std::vector{to}); }
    [[nodiscard]] Field field(const std::vector<uint32_t> &to) const {
        return Field(detail::result<tw_field *>(tw_field_open, get(), to.data(), to.size()));
    }
    // Each goal starts at its value.
    [[nodiscard]] Field field(const std::vector<uint32_t> &to, const std::vector<double> &values) const {
        detail::check_size(values.size(), to.size(), "`to` and `values` must be of one length");
        return Field(detail::result<tw_field *>(tw_field_open_with_values, get(), to.data(), values.data(), to.size()));
    }

    // Nearest first, with the `blocked` squares closed.
    [[nodiscard]] std::vector<Reached> within(uint32_t from, double limit,
                                              const std::vector<uint32_t> &blocked = {}) const {
        return detail::list<Reached>(1024, tw_within_blocked, get(), from, limit, blocked.data(), blocked.size());
    }

    [[nodiscard]] std::vector<uint32_t> next(const std::vector<uint32_t> &from, const std::vector<uint32_t> &to) const {
        detail::check_size(to.size(), from.size(), "`from` and `to` must be of one length");
        std::vector<uint32_t> found(from.size());
        detail::check(tw_next(get(), from.data(), to.data(), found.size(), found.data()));
        return found;
    }

    [[nodiscard]] std::vector<double> distances(const std::vector<uint32_t> &from,
                                                const std::vector<uint32_t> &to) const {
        detail::check_size(to.size(), from.size(), "`from` and `to` must be of one length");
        std::vector<double> found(from.size());
        detail::check(tw_distances(get(), from.data(), to.data(), found.size(), found.data()));
        return found;
    }

    [[nodiscard]] std::vector<double> matrix(const std::vector<uint32_t> &from, const std::vector<uint32_t> &to) const {
        std::vector<double> found(from.size() * to.size());
        detail::check(tw_matrix(get(), from.data(), from.size(), to.data(), to.size(), found.data()));
        return found;
    }

    [[nodiscard]] std::vector<double> distances_to(uint32_t to) const {
        return map(tw_distances_to, to, info().states);
    }
    [[nodiscard]] std::vector<double> distances_from(uint32_t from) const {
        return map(tw_distances_from, from, info().goals);
    }

    [[nodiscard]] std::vector<Near> nearest_goals(uint32_t from, const std::vector<uint32_t> &to,
                                                  std::size_t k = 1) const {
        return detail::list<Near>(k < to.size() ? k : to.size(), tw_nearest_goals, get(), from, to.data(), to.size());
    }

    [[nodiscard]] std::vector<Near> nearest_starts(const std::vector<uint32_t> &from, uint32_t to,
                                                   std::size_t k = 1) const {
        return detail::list<Near>(k < from.size() ? k : from.size(), tw_nearest_starts, get(), from.data(), from.size(),
                                  to);
    }

    [[nodiscard]] uint32_t find(const std::string &name) const {
        return detail::result<uint32_t>(tw_find, get(), name.c_str());
    }

    [[nodiscard]] uint32_t find_start(const std::string &name) const {
        return detail::result<uint32_t>(tw_find_start, get(), name.c_str());
    }

    [[nodiscard]] std::string name(uint32_t goal) const { return detail::text(tw_name, get(), goal); }
    [[nodiscard]] std::string name(Move move) const { return detail::text(tw_move_name, get(), move); }

    // For rules in metres.
    [[nodiscard]] uint32_t square_at(Point point) const { return detail::result<uint32_t>(tw_square_at, get(), point); }
    [[nodiscard]] Point point_of(uint32_t square) const { return detail::result<Point>(tw_point_of, get(), square); }

    [[nodiscard]] bool is_open(uint32_t goal) const { return detail::result<bool>(tw_is_open, get(), goal); }
    [[nodiscard]] Info info() const { return detail::result<Info>(tw_describe, get()); }
    void verify() const { detail::check(tw_verify(get())); }
    [[nodiscard]] const tw_table *get() const noexcept { return table_.get(); }

  private:
    explicit Table(tw_table *table) : table_(table) {}

    template <class Function> std::vector<double> map(Function function, uint32_t place, std::size_t count) const {
        std::vector<double> found(count);
        detail::check(function(get(), place, found.data(), count));
        return found;
    }

    detail::Owner<tw_table> table_;
};

} // namespace tablewalk

#endif // TABLEWALK_HPP
