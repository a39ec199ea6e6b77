#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "engine/rules/notation.hpp"
#include "engine/rules/perft.hpp"
#include "engine/rules/text.hpp"
#include "tests/support/places.hpp"

namespace congkak {
namespace {

#ifdef CONGKAK_SANITIZED
constexpr std::uint64_t kMostLeaves = 400'000;
#else
constexpr std::uint64_t kMostLeaves = 10'000'000;
#endif

std::vector<std::string> vector_lines(std::string_view name) {
  const std::string text = test::contents(test::source_file("tests/vectors/" + std::string(name)));
  const auto lines = split(trim(text), "\n");
  return {lines.begin(), lines.end()};
}

/// The state in the form of the vectors.
nlohmann::json as_vector(const State& state) {
  nlohmann::json board{{"homes", {state.home(Seat::south), state.home(Seat::north)}},
                       {"turn", to_string(state.turn)}};
  std::vector<std::string> burnt;
  for (const Seat seat : kSeats) {
    for (int hole = 1; hole <= state.rules.holes; ++hole) {
      board[std::string(to_string(seat))].push_back(state.seeds(seat, hole));
      if (hole <= state.burnt[seat]) burnt.push_back(cell_name(state, state.cell_of(seat, hole)));
    }
  }
  if (state.phase() == Phase::race) {
    board["hand"] = {{"seat", to_string(opponent(state.chooser()))},
                     {"seeds", state.hand.seeds},
                     {"next", cell_name(state, state.hand.next)}};
  }
  if (state.round > 1 && !state.over()) board.update({{"round", state.round}, {"burnt", burnt}});
  return board;
}

TEST(Vectors, PerftCountsUpToTenMillion) {
  const auto lines = vector_lines("perft.tsv");
  ASSERT_EQ(lines.size(), 17U);
  for (const auto& line : std::span(lines).subspan(1)) {
    const auto columns = split(line, "\t");
    const State start(parse_rules(columns[0]));
    int depth = 0;
    for (const auto text : split(columns[1], " ")) {
      const auto count = parse_number<std::uint64_t>(text).value();
      if (count > kMostLeaves) break;
      EXPECT_EQ(perft(start, ++depth), count) << columns[0];
    }
  }
}

TEST(Vectors, StepsLeadToTheirBoardAndLog) {
  const auto lines = vector_lines("positions.jsonl");
  ASSERT_EQ(lines.size(), 30U);
  for (const auto& line : lines) {
    auto expected = nlohmann::json::parse(line);
    SCOPED_TRACE(expected["what"].get<std::string>());
    const State start(parse_rules(expected["rules"].get<std::string>()));
    const std::string log = expected["log"];
    const Game game = replay(start, parse_steps(expected["moves"].get<std::string>()));
    EXPECT_EQ(to_string(game.log), log);
    EXPECT_TRUE(replay(start, parse_steps(log)).state == game.state);
    for (const char* key : {"what", "rules", "moves", "log"}) expected.erase(key);
    EXPECT_EQ(as_vector(game.state), expected);
  }
}

}  // namespace
}  // namespace congkak
