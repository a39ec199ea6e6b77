#include "engine/rules/notation.hpp"

#include <algorithm>
#include <array>

#include "engine/rules/text.hpp"

namespace congkak {
namespace {

constexpr std::array<std::string_view, 4> kTurnNames{"south", "north", "both", "over"};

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

StepLine parse_step_line(const Rules& rules, std::string_view text) {
  const auto last_slash = text.rfind('/');
  if (last_slash == std::string_view::npos) return {"", parse_steps(text)};
  const auto end = std::min(text.find_first_of(" \t\r\n", last_slash), text.size());
  std::string_view position = text.substr(0, end);
  while (position.ends_with(',')) position.remove_suffix(1);
  return {to_full_position(parse_position(rules, position)), parse_steps(text.substr(end))};
}

std::string to_string(const StepLine& line) {
  const bool has_both = !line.position.empty() && !line.steps.empty();
  return line.position + (has_both ? " " : "") + to_string(line.steps);
}

State start_at(const Rules& rules, std::string_view position) {
  return position.empty() ? State(rules) : parse_position(rules, position);
}

}  // namespace congkak
