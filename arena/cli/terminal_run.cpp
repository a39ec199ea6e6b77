#include "arena/cli/terminal_run.hpp"

#include <optional>
#include <set>

#include <fmt/format.h>

#include "arena/cli/console.hpp"
#include "arena/cli/progress.hpp"
#include "arena/cli/signals.hpp"
#include "arena/common/files.hpp"
#include "arena/common/words.hpp"
#include "arena/machines/remote/link.hpp"
#include "arena/tournament/tournament_changed.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

std::string where_it_plays(const Plan& plan) {
  const std::vector<MachineSpec>& machines = plan.spec.run.machines;
  if (machines.size() == 1 && machines.front().is_local())
    return fmt::format("{} at once", plan.concurrency);
  return "on " + listed(labels_of(machines), 5);
}

std::string tournament_in_brief(const Plan& plan) {
  std::string games = plan.planned ? counted(*plan.planned, "game") : "open-ended";
  if (plan.spec.run.shard) games += " in shard " + to_string(*plan.spec.run.shard);
  if (plan.stored > 0) games += ", " + with_commas(plan.stored) + " stored already";
  return fmt::format("{}: {} of {}, {}, {}", plan.spec.name,
                     plan.spec.format.sprt ? "sequential test" : plan.spec.format.name,
                     counted(plan.bots_playing(), "bot"), games, where_it_plays(plan));
}

std::string tune_in_brief(const Plan& plan) {
  const std::string stored =
      plan.stored > 0 ? ", " + with_commas(plan.stored / 2) + " stored already" : "";
  return fmt::format("{}: tune of {}{}, {}", plan.spec.name,
                     counted(plan.planned.value() / 2, "pair"), stored, where_it_plays(plan));
}

class TerminalObserver : public RunObserver {
 public:
  void on_start(const Plan& plan) override {
    note(plan.tune ? tune_in_brief(plan) : tournament_in_brief(plan));
    line_.emplace();
  }
  void on_progress(const RunProgress& progress) override {
    if (!line_) line_.emplace();
    line_->show(progress);
    machines_ = progress.machines;
  }
  void on_note(const std::string& text) override { note(text); }
  void on_warning(const std::string& warning) override {
    if (warned_.insert(warning).second) warn(warning);
  }
  int times_signalled() const override { return signals_received(); }

  void note_games_played(std::int64_t games) const {
    if (games == 0) return;
    note(fmt::format("Played {} in {:.1f} s.", counted(games, "game"), line_->elapsed().count()));
    for (const MachineStatus& machine : machines_) note("  " + machine_in_full(machine));
  }

 private:
  std::optional<ProgressLine> line_;
  std::set<std::string> warned_;
  std::vector<MachineStatus> machines_;
};

/// Calls `run`, and adds to a TournamentChanged what the user can type next.
template <typename Run>
auto with_advice_on_change(const TournamentSpec& spec, const Databases& paths, Run run) {
  try {
    return run();
  } catch (const TournamentChanged& changed) {
    if (spec.purpose.is_in_contest())
      throw InputError(fmt::format(
          "{}\nChange it back, or have it played again: congkak redo {} --config {}",
          changed.what(), shell_quoted(spec.name), shell_quoted(fs::proximate(spec.config.path))));
    std::string remedy = "\nChange it back, or start another tournament with --name";
    if (!changed.replacement.empty() && !spec.config.path.empty()) {
      remedy += fmt::format(
          ", or have the new version play its games again: congkak replace {} --config {} "
          "--tournament {} --db {}",
          shell_quoted(changed.replacement), shell_quoted(fs::proximate(spec.config.path)),
          shell_quoted(spec.name), shell_quoted(fs::proximate(paths.results)));
    }
    throw InputError(changed.what() + remedy);
  }
}

}  // namespace

RunResult run_in_terminal(const TournamentSpec& spec, const Databases& paths) {
  TerminalObserver observer;
  RunResult result = with_advice_on_change(
      spec, paths, [&] { return run_tournament(spec, paths, stop_on_signals(), observer); });
  observer.note_games_played(result.played);
  return result;
}

Plan plan_in_terminal(const TournamentSpec& spec, const Databases& paths) {
  return with_advice_on_change(spec, paths, [&] { return plan_tournament(spec, paths); });
}

TuneResult tune_in_terminal(const TuneSpec& spec, const std::string& database_path) {
  TerminalObserver observer;
  TuneResult result = run_tune(spec, database_path, stop_on_signals(), observer);
  observer.note_games_played(result.played);
  return result;
}

int conclude_run(const RunResult& result) {
  const bool stored = result.stored;
  if (result.tournament.finished.empty()) {
    note(stored ? "Interrupted. The games so far are stored; the same command plays on."
                : "Interrupted. With --name, a match is stored and can be resumed.");
    return 130;
  }
  if (result.played == 0) {
    note(
        fmt::format("The tournament {} is already finished. To start another, add --name NEW-NAME; "
                    "to extend this one, ask for more games or bots.",
                    in_quotes(result.tournament.name)));
  } else if (stored) {
    const std::string near = fs::proximate(result.database->path());
    note("The games are in " + (near.starts_with("..") ? result.database->path() : near) + ".");
  }
  return 0;
}

}  // namespace congkak::arena
