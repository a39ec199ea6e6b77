#include "arena/reports/analysis/answer_report.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "arena/reports/output/board_picture.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

std::string describe_value(double value, Goal goal) {
  if (goal == Goal::seeds) return fmt::format("a final lead of {:.4g}", value);
  if (value == 1) return "a win";
  if (value == -1) return "a loss";
  return value == 0 ? "an even game" : fmt::format("an expected result of {:.3g}", value);
}

std::string describe_verdict(const AskedPosition& asked) {
  using Kind = search::Judgement::Kind;
  const auto& [kind, before, after, better_hole] = asked.judgement;
  if (kind == Kind::free)
    return "nothing is at stake: the choice is forced, or the game is decided or lost.";
  if (kind == Kind::unknown || !before || !after) {
    return search::in_last_round(asked.state)
               ? "not proved within the solver's limit."
               : "none, since only a game's last round can be solved.";
  }
  if (kind == Kind::kept) return fmt::format("it keeps {}.", describe_value(*after, asked.goal));
  return fmt::format("a mistake{}. It leads to {}; {} keeps {}.",
                     asked.goal == Goal::seeds
                         ? fmt::format(" (seeds lost: {:.4g})", seeds_lost(*before - *after))
                         : "",
                     describe_value(*after, asked.goal),
                     better_hole == 0 ? "another hole" : fmt::format("hole {}", better_hole),
                     describe_value(*before, asked.goal));
}

std::string quoted_output(std::string_view title, std::string_view text) {
  if (trim(text).empty()) return "";
  std::string lines = fmt::format("{}:\n  | ", title);
  if (text.ends_with('\n')) text.remove_suffix(1);
  for (const char letter : text) letter == '\n' ? lines += "\n  | " : lines += letter;
  return lines + "\n\n";
}

double took_ms(const Answer& answer) { return static_cast<double>(answer.took.count()) / 1000; }

}  // namespace

Value::Object answer_fields(const AskedPosition& asked) {
  const auto* answer = std::get_if<Answer>(&asked.reply);
  const auto* fault = std::get_if<Fault>(&asked.reply);
  Value::Object fields{
      {"bot", asked.bot},
      {"position", to_full_position(asked.state)},
      {"seat", to_string(asked.seat)},
      {"phase", to_string(asked.state.phase())},
      {"goal", to_string(asked.goal)},
      {"step", asked.step == 0 ? Value() : Value(asked.step)},
      {"differing_steps", Value::List(asked.differing_steps.begin(), asked.differing_steps.end())},
      {"played_hole", asked.played_hole == 0 ? Value() : Value(asked.played_hole)},
      {"hole", answer != nullptr ? Value(answer->hole) : Value()},
      {"ms", answer != nullptr ? Value(took_ms(*answer)) : Value()},
      {"info", answer != nullptr ? Value(answer->info) : Value()},
      {"stderr", asked.errors},
      {"fault", fault != nullptr ? Value(to_string(fault->reason)) : Value()},
      {"detail", fault != nullptr ? Value(fault->detail) : Value()}};
  std::ranges::move(judgement_fields(asked.judgement, asked.goal), std::back_inserter(fields));
  return fields;
}

std::string describe_answer(const AskedPosition& asked) {
  std::string text =
      fmt::format("{}Position: {}\n\n{}{}", draw_board(asked.state), to_full_position(asked.state),
                  quoted_output("It was sent", asked.question),
                  quoted_output("Its standard error", asked.errors));
  const std::string who = fmt::format("{} ({})", asked.bot, to_string(asked.seat));
  if (const auto* answer = std::get_if<Answer>(&asked.reply)) {
    text += fmt::format("{} chose hole {} in {} ms{}{}.\nVerdict: {}\n", who, answer->hole,
                        took_ms(*answer), answer->info.empty() ? "" : ", with ", answer->info,
                        describe_verdict(asked));
  } else {
    const auto& fault = std::get<Fault>(asked.reply);
    text += fmt::format("{} had a fault ({}): {}\n", who, to_string(fault.reason), fault.detail);
  }
  if (asked.played_hole != 0) {
    text += fmt::format("In the game, hole {} was played at this step ({}).\n", asked.played_hole,
                        asked.step);
  } else if (asked.step != 0) {
    text += fmt::format("The game ended by a fault at this step ({}).\n", asked.step);
  }
  if (!asked.differing_steps.empty()) {
    text += fmt::format("Earlier steps at which it chose another hole than in the game: {}.\n",
                        fmt::join(asked.differing_steps, ", "));
  }
  return text;
}

}  // namespace congkak::arena
