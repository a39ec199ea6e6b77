#include "arena/reports/game_report.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/unicode.hpp"
#include "arena/reports/output/board_picture.hpp"
#include "arena/store/choices.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

std::vector<Column> summary_columns() {
  constexpr auto kHidden = Column::Look::hidden;
  return {{"id"},
          {"tournament"},
          {"rules", kHidden},
          {"south"},
          {"north"},
          {"moves", kHidden},
          {"homes"},
          {"result"},
          {"reason"},
          {"status"},
          {"south_version", kHidden},
          {"north_version", kHidden},
          {"round", kHidden},
          {"number", kHidden},
          {"played", kHidden},
          {"at_fault"},
          {"position", kHidden}};
}

/// In a game that ended by a fault, the loser was at fault. If it has no result, both were.
Value seat_at_fault(const GameSummary& game) {
  if (game.reason == to_string(Reason::finished) || game.reason == to_string(Reason::majority))
    return {};
  if (game.result == to_string(Result::none)) return "both";
  return to_string(game.result == to_string(Result::south) ? Seat::north : Seat::south);
}

Row summary_row(const GameSummary& game) {
  return {game.id,
          game.tournament,
          game.rules,
          game.bots.south,
          game.bots.north,
          game.moves,
          Value::List{game.homes.south, game.homes.north},
          game.result,
          game.reason,
          game.status,
          game.versions.south,
          game.versions.north,
          game.round,
          game.number,
          game.played,
          seat_at_fault(game),
          game.position.empty() ? Value() : Value(game.position)};
}

struct StepWithBoard {
  Step step;
  State after;
  bool assigned = false;
  PerSeat<const Answer*> answers;
};

std::vector<StepWithBoard> steps_with_boards(const StoredGame& game) {
  const GameRecord& record = game.record;
  game.state_after(record.log.size());  // throws for a damaged log
  std::vector<StepWithBoard> steps;
  State state = game.state_after(0);
  for (const Step step : record.log) {
    if (!step.is_pass()) state.play(step);
    steps.push_back({step, state, steps.size() < record.opening_steps});
  }
  const std::vector<BotChoice> choices = bot_choices(record);
  for (std::size_t i = 0; i < choices.size(); ++i)
    steps[choices[i].step].answers[choices[i].seat] = &record.answers[i];
  return steps;
}

double ms_of(const Answer& answer) { return static_cast<double>(answer.took.count()) / 1000; }

std::string indented(std::string_view lines, std::string_view margin) {
  std::string text;
  while (!lines.empty()) {
    const auto end = std::min(lines.find('\n'), lines.size());
    text.append(margin).append(lines.substr(0, end)).append("\n");
    lines.remove_prefix(std::min(end + 1, lines.size()));
  }
  return text;
}

std::string describe_ending(const StoredGame& game) {
  const GameSummary& summary = game.summary;
  std::string text;
  for (const Seat seat : kSeats) {
    const auto& fault = game.record.faults[seat];
    if (!fault) continue;
    text +=
        fmt::format("Fault by {} ({}) at step {}, {}: {}\n", summary.bots[seat], to_string(seat),
                    game.record.log.size() + 1, to_string(fault->reason), fault->detail);
    if (!fault->output.empty()) text += "Its last output:\n" + indented(fault->output, "  | ");
  }
  std::string result = summary.result == "draw" ? "A draw" : "No result";
  for (const Seat seat : kSeats) {
    if (game.record.outcome.result == win_for(seat))
      result = fmt::format("{} ({}) wins", summary.bots[seat], to_string(seat));
  }
  return text + fmt::format("{}; homes {}-{}; reason: {}.\n", result, summary.homes.south,
                            summary.homes.north, summary.reason);
}

}  // namespace

Sheet games_sheet(const Database& database, const GameFilter& filter) {
  std::vector<Column> columns = summary_columns();
  columns.push_back({"machine", Column::Look::hidden});
  return {columns, [&database, filter](const RowVisitor& visit) {
            for_each_game(database, filter, [&](const GameSummary& game) {
              Row row = summary_row(game);
              row.push_back(game.machine.empty() ? Value() : game.machine);
              visit(row);
            });
          }};
}

Sheet public_games_sheet(const Database& database, const GameFilter& filter) {
  return {summary_columns(), [&database, filter](const RowVisitor& visit) {
            for_each_game(database, filter,
                          [&](const GameSummary& game) { visit(summary_row(game)); });
          }};
}

std::string pgn_of(const GameSummary& game) {
  // Ordo and BayesElo do not read PGN's escapes, so the two characters that need one are changed.
  const auto tag = [](std::string_view name, std::string value) {
    std::ranges::replace(value, '"', '\'');
    std::ranges::replace(value, '\\', '/');
    return fmt::format("[{} \"{}\"]\n", name, printable(value));
  };
  const auto player = [&](Seat seat) {
    return game.bots[seat] +
           (game.versions[seat] > 1 ? fmt::format("@{}", game.versions[seat]) : "");
  };
  std::string result = game.result == "draw" ? "1/2-1/2" : "*";
  if (game.result == "south") result = "1-0";
  if (game.result == "north") result = "0-1";
  std::string date = game.played.substr(0, 10);
  std::ranges::replace(date, '-', '.');
  return tag("Event", game.tournament) + tag("Site", "congkak") + tag("Date", date) +
         tag("Round", std::to_string(game.id)) + tag("White", player(Seat::south)) +
         tag("Black", player(Seat::north)) + tag("Result", result) +
         tag("Termination", game.reason) + "\n" + result + "\n\n";
}

Value::Object game_fields(const StoredGame& game) {
  Value::Object fields;
  const auto columns = summary_columns();
  const Row row = summary_row(game.summary);
  for (std::size_t i = 0; i < row.size(); ++i) fields.push_back({columns[i].key, row[i]});

  Value::List steps;
  for (const StepWithBoard& told : steps_with_boards(game)) {
    Value::List answers;
    for (const Seat seat : kSeats) {
      if (const Answer* answer = told.answers[seat]) {
        answers.emplace_back(Value::Object{{"seat", to_string(seat)},
                                           {"hole", answer->hole},
                                           {"ms", ms_of(*answer)},
                                           {"info", answer->info}});
      }
    }
    steps.emplace_back(Value::Object{{"step", to_string(told.step)},
                                     {"assigned", told.assigned},
                                     {"answers", answers},
                                     {"board", board_fields(told.after)}});
  }
  Value::List faults;
  for (const Seat seat : kSeats) {
    if (const auto& fault = game.record.faults[seat]) {
      faults.emplace_back(Value::Object{{"seat", to_string(seat)},
                                        {"bot", game.summary.bots[seat]},
                                        {"reason", to_string(fault->reason)},
                                        {"detail", fault->detail},
                                        {"exit_code", fault->exit_code},
                                        {"signal", fault->signal},
                                        {"cpu_ms", fault->cpu_ms},
                                        {"wait_ms", fault->wait_ms},
                                        {"output", fault->output}});
    }
  }
  fields.push_back({"steps", std::move(steps)});
  fields.push_back({"faults", std::move(faults)});
  return fields;
}

Sheet steps_sheet(const StoredGame& game) {
  std::vector<Row> rows;
  int number = 0;
  for (const StepWithBoard& told : steps_with_boards(game)) {
    ++number;
    for (const Seat seat : kSeats) {
      if (!told.step.is_blind() && told.step.seat() != seat) continue;
      const Answer* answer = told.answers[seat];
      rows.push_back({number, to_string(told.step), to_string(seat), game.summary.bots[seat],
                      answer != nullptr ? Value(ms_of(*answer)) : Value(),
                      told.after.home(Seat::south), told.after.home(Seat::north),
                      answer != nullptr ? Value(answer->info) : Value()});
    }
  }
  return sheet_of(
      {{"number"}, {"step"}, {"seat"}, {"bot"}, {"ms"}, {"south_home"}, {"north_home"}, {"info"}},
      std::move(rows));
}

std::string describe_game(const StoredGame& game, bool with_boards) {
  const GameSummary& summary = game.summary;
  std::string text = fmt::format(
      "Game {} of {}, rules {}{}\nSouth: {}@{}\nNorth: {}@{}\n\n", summary.id, summary.tournament,
      summary.rules, summary.status == "rated" ? "" : ", not rated: " + summary.status,
      summary.bots.south, summary.versions.south, summary.bots.north, summary.versions.north);
  if (with_boards) text += indented(draw_board(game.state_after(0)), "     ") + "\n";
  int number = 0;
  for (const StepWithBoard& told : steps_with_boards(game)) {
    std::string line = fmt::format("{:>3}. {:<5}", ++number, to_string(told.step));
    if (told.step.is_pass())
      line += fmt::format(" {} has no seeds, and passes", to_string(told.step.seat()));
    if (told.assigned) line += " (assigned opening)";
    for (const Seat seat : kSeats) {
      const Answer* answer = told.answers[seat];
      if (answer == nullptr) continue;
      if (seat == Seat::north && told.step.is_blind()) line += "\n          ";
      line += fmt::format(" {}, {} ms{}{}", summary.bots[seat], ms_of(*answer),
                          answer->info.empty() ? "" : ", ", printable(answer->info));
    }
    text += line + "\n";
    if (with_boards)
      text += told.step.is_pass() ? "\n" : indented(draw_board(told.after), "     ") + "\n";
  }
  return text + describe_ending(game);
}

}  // namespace congkak::arena
