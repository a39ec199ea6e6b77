#include "engine/rules/notation.hpp"

#include <algorithm>
#include <array>

#include "engine/rules/sowing.hpp"
#include "engine/rules/text.hpp"

namespace congkak {
namespace {

constexpr std::array<std::string_view, 4> kTurnNames{"south", "north", "both", "over"};
constexpr int kMostSeeds = 255;

constexpr char initial(Seat seat) { return "sn"[static_cast<int>(seat)]; }

std::optional<int> parse_hole(std::string_view text) {
  const auto hole = parse_number(text);
  return hole && *hole >= 1 && *hole <= kMaxHoles ? hole : std::nullopt;
}

std::optional<Step> parse_step(std::string_view text) {
  if (const auto plus = text.find('+'); plus != std::string_view::npos) {
    const auto south = parse_hole(text.substr(0, plus));
    const auto north = parse_hole(text.substr(plus + 1));
    if (south && north) return Step::blind(*south, *north);
    return std::nullopt;
  }
  for (const Seat seat : kSeats) {
    if ((text.front() | ' ') != initial(seat)) continue;  // either case
    if (text.substr(1) == "-") return Step::pass(seat);
    if (const auto hole = parse_hole(text.substr(1))) return Step::choice(seat, *hole);
  }
  return std::nullopt;
}

std::string why_illegal(const State& state, Step step) {
  if (state.over()) return "the game is over";
  if (step.is_pass()) return "no pass is due here";
  if (state.turn == Turn::both && !step.is_blind()) {
    return "both players choose here, written as in 1+3";
  }
  if (state.turn != Turn::both && (step.is_blind() || step.seat() != state.chooser())) {
    return "only " + std::string(to_string(state.chooser())) + " chooses here";
  }
  const bool south_wrong =
      state.to_choose(Seat::south) && !state.legal(Seat::south).contains(step.hole(Seat::south));
  const Seat seat = south_wrong ? Seat::south : Seat::north;
  std::string reason = std::string(to_string(seat)) + "'s hole " + std::to_string(step.hole(seat));
  reason += step.hole(seat) > state.rules.holes ? " does not exist" : " is empty";
  reason += "; the legal holes are";
  for (const int hole : state.legal(seat)) reason += " " + std::to_string(hole);
  return reason;
}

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

}  // namespace

std::string_view to_string(Turn turn) { return kTurnNames[static_cast<std::size_t>(turn)]; }

std::string_view to_string(Phase phase) {
  constexpr std::array<std::string_view, 4> kNames{"blind", "race", "turn", "over"};
  return kNames[static_cast<std::size_t>(phase)];
}

std::string to_string(Step step) { return to_string(std::span(&step, 1)); }

std::string to_string(std::span<const Step> steps, char separator) {
  constexpr std::size_t kLongestStep = std::string_view("10+10 ").size();
  std::string text(kLongestStep * steps.size(), '\0');
  char* end = text.data();
  const auto add_hole = [&](int hole) {
    if (hole >= 10) *end++ = static_cast<char>('0' + hole / 10);
    *end++ = static_cast<char>('0' + hole % 10);
  };
  for (const Step step : steps) {
    if (step.is_blind()) {
      add_hole(step.hole(Seat::south));
      *end++ = '+';
      add_hole(step.hole(Seat::north));
    } else if (step.is_pass()) {
      *end++ = initial(step.seat());
      *end++ = '-';
    } else {
      *end++ = initial(step.seat());
      add_hole(step.hole(Seat::south) + step.hole(Seat::north));
    }
    *end++ = separator;
  }
  text.resize(steps.empty() ? 0 : static_cast<std::size_t>(end - text.data()) - 1);
  return text;
}

std::string cell_name(const State& state, int cell) {
  if (state.hole_of(cell) > state.rules.holes) return "home";
  return to_string(Step::choice(state.owner_of(cell), state.hole_of(cell)));
}

std::vector<Step> parse_steps(std::string_view text) {
  std::vector<Step> steps;
  for (const auto word : split(text, " ,\t\r\n")) {
    if (word.empty()) continue;
    const auto step = parse_step(word);
    if (!step) {
      throw ParseError("step " + std::to_string(steps.size() + 1) + ", " + in_quotes(word) +
                       ", is not a step; steps look like 1+3, s4, n7 or s-, with holes from 1");
    }
    steps.push_back(*step);
  }
  return steps;
}

void Game::play(Step step) {
  log.push_back(step);
  if (const auto passer = state.play(step)) log.push_back(Step::pass(*passer));
}

Game replay(const State& start, std::span<const Step> steps) {
  Game game{start, {}};
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Step step = steps[i];
    if (step.is_pass() && i > 0 && !steps[i - 1].is_pass() && game.log.back() == step) continue;
    if (!game.state.is_legal(step)) {
      throw ParseError("step " + std::to_string(i + 1) + ", " + to_string(step) +
                       ", is illegal: " + why_illegal(game.state, step));
    }
    game.play(step);
  }
  return game;
}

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

State parse_position(const Rules& rules, std::string_view text) {
  State state(rules);
  const auto fields = split(text, "/");
  if (fields.size() != 5) {
    throw ParseError("a position has five fields, as in " + to_position(state) + ", not " +
                     std::to_string(fields.size()));
  }
  parse_side(state, Seat::south, fields[0], fields[1]);
  parse_side(state, Seat::north, fields[2], fields[3]);
  if (state.total_seeds() > kMostSeeds) {
    throw ParseError("a position holds at most 255 seeds, not " +
                     std::to_string(state.total_seeds()));
  }
  const auto* name = std::ranges::find(kTurnNames, lowercase(fields[4]));
  if (name == kTurnNames.end()) {
    throw ParseError("the last field must be south, north, both or over, not " +
                     in_quotes(fields[4]));
  }
  state.turn = static_cast<Turn>(name - kTurnNames.begin());
  if (state.turn == Turn::both && rules.opening == Opening::sequential) {
    throw ParseError(
        "with opening=sequential the players never choose at once; use south or north");
  }
  if (!state.over()) {
    Unwatched unwatched;
    Sowing(state, unwatched).settle(state.turn);
  } else if (state.seeds_in_row(Seat::south) + state.seeds_in_row(Seat::north) > 0) {
    throw ParseError("a game that is over has no seeds in its holes");
  }
  return state;
}

}  // namespace congkak
