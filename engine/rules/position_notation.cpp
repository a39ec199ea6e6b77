#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "engine/rules/notation.hpp"
#include "engine/rules/sowing.hpp"
#include "engine/rules/text.hpp"

namespace congkak {
namespace {

constexpr int kMostSeeds = 255;
constexpr std::size_t kBoardFields = 5;

using PositionKeys = std::map<std::string, std::string>;

std::uint8_t parse_seed_count(std::string_view text) {
  const auto count = parse_number<std::uint8_t>(text);
  if (!count) throw ParseError(in_quotes(text) + " is not a number of seeds from 0 to 255");
  return *count;
}

void parse_side(State& state, Seat seat, std::string_view row, std::string_view home) {
  const auto holes = split(row, ",");
  if (holes.size() != state.rules.holes) {
    throw ParseError(std::string(to_string(seat)) + "'s row has " + std::to_string(holes.size()) +
                     " holes, but the rules have holes=" + std::to_string(state.rules.holes));
  }
  int cell = state.cell_of(seat, 1);
  for (const auto hole : holes) state.cells[cell++] = parse_seed_count(hole);
  state.cells[cell] = parse_seed_count(home);
}

Turn parse_turn(const Rules& rules, std::string_view text) {
  for (const Turn turn : {Turn::south, Turn::north, Turn::both, Turn::over}) {
    if (lowercase(text) != to_string(turn)) continue;
    if (turn != Turn::both || rules.opening != Opening::sequential) return turn;
    throw ParseError(
        "with opening=sequential the players never choose at once; use south or north");
  }
  throw ParseError("the fifth field must be south, north, both or over, not " + in_quotes(text));
}

PositionKeys parse_position_keys(std::span<const std::string_view> fields) {
  constexpr std::array<std::string_view, 5> kKeys{"hand", "next", "lapped", "round", "burnt"};
  PositionKeys keys;
  for (const auto field : fields) {
    const auto parts = split(field, "=");
    const std::string key = lowercase(parts.front());
    if (parts.size() != 2 || std::ranges::count(kKeys, key) == 0 ||
        !keys.emplace(key, lowercase(parts.back())).second) {
      throw ParseError(
          "after its five fields a position may have hand=, next=, lapped=, round= "
          "and burnt=, each once; not " +
          in_quotes(field));
    }
  }
  return keys;
}

void parse_round(State& state, const PositionKeys& keys) {
  if (const auto given = keys.find("round"); given != keys.end()) {
    state.round = parse_number<std::uint8_t>(given->second).value_or(0);
    if (state.round < 1 || state.round > state.rules.rounds) {
      throw ParseError("there is no round " + in_quotes(given->second) +
                       ", since the rules have rounds=" + std::to_string(state.rules.rounds));
    }
  }
  if (!keys.contains("burnt")) return;
  if (state.round == 1) throw ParseError("no hole is burnt in round 1");
  for (const auto name : split(keys.at("burnt"), ",")) {
    const Seat seat = name.starts_with('s') ? Seat::south : Seat::north;
    const int hole = ++state.burnt[seat];
    if (hole == state.rules.holes || name != to_string(Step::choice(seat, hole)) ||
        state.seeds(seat, hole) != 0) {
      throw ParseError(in_quotes(name) +
                       " cannot be burnt: burnt holes are the first of a row, "
                       "as in n1,n2, are empty, and leave one open");
    }
  }
}

void parse_hand(State& state, const PositionKeys& keys) {
  if (!keys.contains("hand") && !keys.contains("next") && !keys.contains("lapped")) return;
  if (!keys.contains("hand") || !keys.contains("next"))
    throw ParseError("a race needs both hand= and next=, as in hand=9/next=s3");
  state.hand.seeds = parse_seed_count(keys.at("hand"));
  if (state.phase() != Phase::race || state.legal(state.chooser()).empty() ||
      state.rules.opening == Opening::sequential) {
    throw ParseError(
        "a race needs seeds in the hand, one chooser who has seeds, and opening=simultaneous");
  }
  if (const auto lapped = keys.find("lapped"); lapped != keys.end() && lapped->second != "no") {
    if (lapped->second != "yes" || !state.rules.lap)
      throw ParseError("lapped is no, or under lap=yes also yes");
    state.hand.lapped = true;
  }
  // Round the hand's own route, which has neither burnt holes nor the chooser's home.
  const Seat sower = opponent(state.chooser());
  int cell = state.home_cell(sower);
  while (cell_name(state, cell) != keys.at("next")) {
    cell = cell_after(state, sower, cell);
    if (cell == state.home_cell(sower))
      throw ParseError("next is an open hole, such as s3, or home; not " +
                       in_quotes(keys.at("next")));
  }
  state.hand.next = static_cast<std::uint8_t>(cell);
}

}  // namespace

std::string to_position(const State& state) {
  std::string text;
  for (const Seat seat : kSeats) {
    for (int hole = 1; hole <= state.rules.holes; ++hole) {
      text += std::to_string(state.seeds(seat, hole));
      text += hole < state.rules.holes ? ',' : '/';
    }
    text += std::to_string(state.home(seat)) + '/';
  }
  return text.append(to_string(state.turn));
}

std::string to_full_position(const State& state) {
  std::string text = to_position(state);
  if (state.phase() == Phase::race) {
    text.append("/hand=").append(std::to_string(state.hand.seeds));
    text.append("/next=").append(cell_name(state, state.hand.next));
    if (state.hand.lapped) text += "/lapped=yes";
  }
  if (state.round == 1 || state.over()) return text;
  text.append("/round=").append(std::to_string(state.round));
  std::vector<Step> burnt;
  for (const Seat seat : kSeats) {
    for (int hole = 1; hole <= state.burnt[seat]; ++hole) burnt.push_back(Step::choice(seat, hole));
  }
  return burnt.empty() ? text : text + "/burnt=" + to_string(burnt, ',');
}

State parse_position(const Rules& rules, std::string_view text) {
  State state(rules);
  const auto fields = split(text, "/");
  if (fields.size() < kBoardFields) {
    throw ParseError("a position has five fields, as in " + to_position(state) + ", not " +
                     std::to_string(fields.size()));
  }
  parse_side(state, Seat::south, fields[0], fields[1]);
  parse_side(state, Seat::north, fields[2], fields[3]);
  state.turn = parse_turn(rules, fields[4]);
  const PositionKeys keys = parse_position_keys(std::span(fields).subspan(kBoardFields));
  parse_round(state, keys);
  parse_hand(state, keys);
  if (state.total_seeds() > kMostSeeds) {
    throw ParseError("a position holds at most 255 seeds, not " +
                     std::to_string(state.total_seeds()));
  }
  if (state.over()) {
    if (state.seeds_in_row(Seat::south) + state.seeds_in_row(Seat::north) > 0)
      throw ParseError("a game that is over has no seeds in its holes");
  } else if (state.phase() != Phase::race) {
    Unwatched unwatched;
    Sowing(state, unwatched).settle(state.turn);
  }
  return state;
}

}  // namespace congkak
