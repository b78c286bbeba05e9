// Every kind of question, against a search written here, through the C++ types.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <functional>
#include <numeric>
#include <random>
#include <tablewalk.hpp>
#include <thread>

#include "expect.h"

namespace {

using tablewalk::Rules;
using tablewalk::Table;

constexpr uint32_t ROWS = 13;
constexpr uint32_t COLS = 17;
constexpr uint32_t SQUARES = ROWS * COLS;

// A turning robot's floor, with a weight for each step, and a lift.
struct Floor {
    std::vector<uint8_t> walls = std::vector<uint8_t>(SQUARES);
    std::vector<double> weights = std::vector<double>(std::size_t{5} * SQUARES);
    tablewalk::Edge lift{0, SQUARES - 1, 2.5};

    Floor() {
        std::minstd_rand random(1);
        std::generate(walls.begin() + 1, walls.end() - 1, [&] { return random() % 4 == 0; });
        std::generate(weights.begin(), weights.end(), [&] { return 0.5 * static_cast<double>(1 + random() % 6); });
    }

    [[nodiscard]] std::vector<std::pair<uint32_t, double>> steps(uint32_t pose) const {
        const uint32_t square = pose / 4;
        const uint32_t heading = pose % 4;
        const uint32_t row = square / COLS + (heading == 1) - (heading == 3);
        const uint32_t col = square % COLS + (heading == 0) - (heading == 2);
        std::vector<std::pair<uint32_t, double>> found;
        if (walls[square]) return found;
        if (row < ROWS && col < COLS && !walls[row * COLS + col])
            found.emplace_back(4 * (row * COLS + col) + heading, weights[5 * square + heading]);
        for (const uint32_t turn : {1U, 3U})
            found.emplace_back(4 * square + (heading + turn) % 4, weights[5 * square + 4]);
        if (square == lift.from) found.emplace_back(4 * lift.to + heading, lift.cost);
        return found;
    }

    [[nodiscard]] std::vector<double> distances_to(uint32_t goal) const {
        std::vector<double> best(std::size_t{4} * SQUARES, INFINITY);
        for (uint32_t heading = 0; heading < 4; heading++) best[4 * goal + heading] = 0;
        for (std::vector<double> before; before != best;) {
            before = best;
            for (uint32_t pose = 0; pose < best.size(); pose++)
                for (const auto &[to, cost] : steps(pose)) best[pose] = std::min(best[pose], cost + best[to]);
        }
        return best;
    }
};

void ask_about(const Table &table, const Floor &floor, uint32_t to) {
    const auto expected = floor.distances_to(to);
    const auto goal = table.goal(to);
    EXPECT(table.distances_to(to) == expected);
    const auto field = table.field(to);
    for (uint32_t from = 0; from < expected.size(); from++) {
        const int64_t level = field.level(from);
        EXPECT(field.distance(from) == expected[from]);
        EXPECT((level == TW_NO_PATH ? INFINITY : static_cast<double>(level) * field.unit()) == expected[from]);
        EXPECT(field.level(from / 4 | TW_ANY_HEADING) <= level);
    }
    EXPECT(field.level(4 * SQUARES) == TW_NO_PATH && field.level(SQUARES | TW_ANY_HEADING) == TW_NO_PATH);
    std::vector<uint32_t> starts;
    std::vector<double> distances;
    for (uint32_t from = 0; from < expected.size(); from++) {
        if (!table.is_open(from / 4)) continue;
        starts.push_back(from);
        distances.push_back(expected[from]);
        EXPECT(table.distance(from, to) == expected[from] && goal.distance(from) == expected[from]);
        std::vector<uint32_t> best;
        for (const auto &[next, cost] : floor.steps(from))
            if (std::isfinite(expected[from]) && cost + expected[next] == expected[from]) best.push_back(next);
        const auto moves = table.best_moves(from, to);
        EXPECT(std::equal(best.begin(), best.end(), moves.begin(), moves.end(),
                          [](auto next, auto move) { return next == move.to; }));
        const auto path = table.path(from, to);
        const uint32_t next = best.empty() ? TW_NONE : best[0];
        EXPECT(std::isinf(expected[from]) ? path.empty() : path[0] == from && path.back() / 4 == to);
        EXPECT((path.size() > 1 ? path[1] : TW_NONE) == next);
        for (const auto &move : {table.next_move(from, to), goal.next_move(from)})
            EXPECT((move ? move->to : TW_NONE) == next);
    }
    EXPECT(table.matrix(starts, {to}) == distances);
    EXPECT(table.distances(starts, std::vector(starts.size(), to)) == distances);
    EXPECT(table.distances_from(0)[to] == expected[0]);
    EXPECT(table.distance(0 | TW_ANY_HEADING, to) == *std::min_element(expected.begin(), expected.begin() + 4));
    EXPECT(starts[table.nearest_starts(starts, to).at(0).index] == 4 * to);
}

void threads_share_a_robots_table() {
    const Floor floor;
    const Table table(
        Rules::from_walls(ROWS, COLS, floor.walls, "robot").set_weights(floor.weights).set_edges({floor.lift}));
    EXPECT(table.info().headings == 4 && table.info().states == 4 * SQUARES && table.info().cols == COLS);
    EXPECT(table.moves_from(0).back().second == floor.lift.cost);
    std::vector<std::thread> threads(4);
    for (uint32_t first = 0; first < threads.size(); first++) {
        threads[first] = std::thread([&, first] {
            // Each thread has its own message.
            double unused = 0;
            EXPECT(tw_distance(table.get(), 0, (100 + first) * COLS, &unused) == TW_BAD_INPUT);
            for (uint32_t to = first; to < SQUARES; to += 20)
                if (!floor.walls[to]) ask_about(table, floor, to);
            EXPECT(std::strstr(tw_last_error(), std::to_string(100 + first).c_str()));
        });
    }
    for (auto &thread : threads) thread.join();
}

void graphs_answer_by_number_and_by_name() {
    const Table line(Rules::from_graph(4, {{0, 1, 1.5}, {1, 2, 2}, {0, 2, INFINITY}}));
    EXPECT(line.info().rows == 0 && line.path(0, 2) == std::vector<uint32_t>{0, 1, 2});
    const auto nearest = line.nearest_goals(0, {3, 2, 1}, 5);
    EXPECT(nearest.size() == 2 && nearest[0].index == 2 && nearest[1].distance == 3.5);

    std::ofstream("answers.csv") << "Harbour,Old Town,3\nOld Town,Museum,4.5\n";
    EXPECT(Rules::from_graph_file("answers.csv").notes().find("both ways") != std::string::npos);
    const Table metro(Rules::from_graph_file("answers.csv", true));
    EXPECT(metro.name(metro.path(metro.find("Museum"), metro.find("Harbour")).at(1)) == "Old Town");
    EXPECT(std::remove("answers.csv") == 0);
}

void poses_and_moves_have_names() {
    using tablewalk::Heading;
    const Table table(Rules::open_board(3, 4, "robot"));
    const uint32_t start = table.find_start("1,2,N");
    EXPECT(start == tablewalk::pose(6, Heading::north) && tablewalk::heading_of(start) == Heading::north);
    EXPECT(table.name(tablewalk::square_of(start)) == "1,2");
    EXPECT(table.name(table.best_moves(start, table.find("1,3")).at(0)) == "CW");
    EXPECT(table.distance(table.find_start("1,2"), table.find("1,0")) == 2);
    const Table rook(Rules::open_board(8, 8, "rook"));
    EXPECT(rook.name(rook.best_moves(rook.find_start("a1"), rook.find("a4")).at(0)) == "U3");
    std::size_t length = 0;
    EXPECT(tw_move_name(rook.get(), {TW_NONE, 0, 0}, nullptr, 0, &length) == TW_BAD_INPUT);
}

void weights_and_a_turn_cost_are_refused_in_either_order() {
    const std::vector<double> weights(10, 1);
    auto turning = Rules::open_board(1, 2, "robot");
    turning.set_turn_cost(5).set_edges({});
    EXPECT(tw_rules_set_weights(turning.get(), weights.data(), weights.size()) == TW_BAD_INPUT);
    EXPECT(Table(turning).distance(2, 1) == 11);
    auto weighted = Rules::open_board(1, 2, "robot");
    EXPECT(tw_rules_set_turn_cost(weighted.set_weights(weights).get(), 5) == TW_BAD_INPUT);
}

void boards_take_costs_and_long_paths() {
    EXPECT(Table(Rules::from_costs(1, 3, {1, 2.5, 3}, "grid4")).distance(0, 2) == 5.5);
    EXPECT(Table(Rules::open_board(2, 2, "robot").set_turn_cost(0.25)).distance(0, 3) == 2.25);
    std::vector<uint32_t> corridor(1000);
    std::iota(corridor.begin(), corridor.end(), 0);
    EXPECT(Table(Rules::open_board(1, 1000, "grid4")).path(0, 999) == corridor);
}

void tables_and_searches_have_fields_ranges_and_next_states() {
    const auto rules = Rules::from_walls(1, 6, {0, 0, 0, 0, 1, 0}, "grid4");
    for (const Table &table : {Table(rules), Table::search(rules)}) {
        const auto ends = table.field({0, 3});
        EXPECT(ends.level(2) == 1 && ends.level(4) == TW_NO_PATH && ends.level(TW_NONE) == TW_NO_PATH);
        EXPECT(ends.next({1, 2, 5}) == (std::vector<uint32_t>{0, 3, 5}));
        EXPECT(table.next({0, 3}, {3, 3}) == (std::vector<uint32_t>{1, 3}));
        const auto reached = table.within(3, 2);
        EXPECT(reached.size() == 3 && reached[2].goal == 1 && reached[2].distance == 2);
        EXPECT(table.distance(0, 3) == 3 && table.goal(3).distance(1) == 2 && table.path(3, 1).size() == 3);
        EXPECT(table.info().components == 2 && table.find("0,5") == 5);
    }
    EXPECT(Table(rules).field(3).level(0) == 3);
}

void a_changed_table_outlives_its_table_and_can_be_built() {
    const auto shut = Table(Rules::open_board(3, 3, "grid4")).changed({{1, INFINITY}, {4, INFINITY}});
    EXPECT(shut.path(0, 2) == (std::vector<uint32_t>{0, 3, 6, 7, 8, 5, 2}));
    EXPECT(std::isinf(shut.distance(1, 2)) && !shut.is_open(1) && shut.field(2).level(1) == TW_NO_PATH);
    const auto opened = shut.changed({{4, 2.5}});
    EXPECT(opened.distance(0, 2) == 5.5 && opened.field(2).distance(0) == 5.5);
    const auto whole = opened.changed_edges({{3, 2, 1}}).build();
    EXPECT(whole.distance(0, 2) == 2 && whole.info().open_goals == 8);
}

void floors_and_hexagons_are_numbered_by_rows() {
    auto site = Rules::from_floors(2, 2, 3, std::vector<double>(12, 1), "grid4");
    site.set_edges({{5, 11, 4}});
    EXPECT(Table(site).path(4, 8) == (std::vector<uint32_t>{4, 5, 11, 8}) && Table(site).find("1,0,2") == 8);
    EXPECT(Table(Rules::from_hex(3, 3, std::vector<double>(9, 1), "odd-r")).distance(0, 7) == 2);
}

void games_have_values_ranges_and_straight_paths() {
    using States = std::vector<uint32_t>;
    const Table corridor(Rules::open_board(1, 5, "grid4"));
    const auto treasure = corridor.field({0, 4}, {0, -1.5});
    EXPECT(treasure.distances() == (std::vector<double>{0, 1, 0.5, -0.5, -1.5}));
    EXPECT(treasure.nearest({1, 2}) == (States{0, 1}));
    EXPECT(corridor.within(0, 3, {2}).size() == 2 && corridor.changed({{3, INFINITY}}).closest(0, 4) == 2);
    EXPECT(corridor.changed_one_way({{0, 1, 7}}).distance(1, 0) == 1);
    const Table hall(Rules::open_board(3, 3, "grid8"));
    EXPECT(hall.straight_path(3, 5) == (States{3, 4, 5}) && hall.waypoints(3, 5) == (States{3, 5}));
}

void a_goal_outlives_its_table_and_errors_are_thrown() {
    const auto goal = Table(Rules::open_board(8, 8, "knight")).goal(63);
    EXPECT(goal.distance(0) == 6);
    int code = TW_OK;
    try {
        Table::open("no-such.twk");
    } catch (const tablewalk::Error &error) {
        code = error.code();
    }
    EXPECT(code == TW_NOT_FOUND);
}

} // namespace

int main() try {
    threads_share_a_robots_table();
    graphs_answer_by_number_and_by_name();
    poses_and_moves_have_names();
    weights_and_a_turn_cost_are_refused_in_either_order();
    boards_take_costs_and_long_paths();
    tables_and_searches_have_fields_ranges_and_next_states();
    a_changed_table_outlives_its_table_and_can_be_built();
    floors_and_hexagons_are_numbered_by_rows();
    games_have_values_ranges_and_straight_paths();
    a_goal_outlives_its_table_and_errors_are_thrown();
} catch (const std::exception &error) {
    fprintf(stderr, "%s\n", error.what());
    return 1;
}
