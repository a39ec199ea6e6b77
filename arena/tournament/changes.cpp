#include "arena/tournament/changes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/words.hpp"
#include "arena/formats/format.hpp"
#include "arena/tournament/standings/active_entries.hpp"
#include "arena/tournament/tournament_changed.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

std::string sprt_text(const std::optional<SprtSpec>& test) {
  if (!test) return "not set";
  return fmt::format("{},{} ({}, alpha {}, beta {})", test->elo0, test->elo1,
                     test->normalized ? "normalized" : "logistic", test->alpha, test->beta);
}

std::string change_line(std::string_view what, std::string_view before, std::string_view now) {
  return before == now ? "" : fmt::format("  {}: was {}, is now {}\n", what, before, now);
}

std::string parameter_text(const TuneParameter& one) {
  return fmt::format("{{start: {}, min: {}, max: {}, {}c_end: {}, r_end: {}}}", one.start, one.min,
                     one.max, one.integer ? "integer: true, " : "", one.c_end, one.r_end);
}

std::string changed_parameters(const StoredTune& before, const StoredTune& now) {
  const auto names_in = [](const StoredTune& tune) {
    std::vector<std::string> names(tune.parameters.size());
    std::ranges::transform(tune.parameters, names.begin(), &TuneParameter::name);
    return listed(names, names.size());
  };
  std::string changes = change_line("the list of parameters", names_in(before), names_in(now));
  if (!changes.empty()) return changes;
  for (std::size_t i = 0; i < now.parameters.size(); ++i) {
    changes += change_line(now.parameters[i].name, parameter_text(before.parameters[i]),
                           parameter_text(now.parameters[i]));
  }
  return changes;
}

std::string changed_conditions(const StoredConditions& before, const StoredConditions& now) {
  return change_line("rules", to_string(before.rules), to_string(now.rules)) +
         change_line("time", before.time, now.time) +
         change_line("scoring", to_string(before.scoring), to_string(now.scoring)) +
         change_line("openings", before.openings, now.openings) +
         change_line("adjudicate", to_string(before.adjudicate), to_string(now.adjudicate)) +
         (before.seed != now.seed ? "  seed: is another one now\n" : "");
}

std::string changed_format(const FormatSpec& before, const FormatSpec& now) {
  return change_line("format", before.name, now.name) +
         change_line("sprt", sprt_text(before.sprt), sprt_text(now.sprt));
}

/// What must stay as it is in a tournament of this format. `names` are the bots that it now has.
std::string changes_within_format(const TournamentSpec& spec, const std::vector<std::string>& names,
                                  const StoredTournament& so_far) {
  const Format& format = format_of(spec.format);
  const bool is_in_rounds = format.pairings == Pairings::in_rounds;
  std::string changes;
  std::vector<std::string> old_names;
  for (const Entry& entry : so_far.entries) {
    if (!entry.removed && !entry.replaced) old_names.push_back(entry.version.name);
  }
  if (!spec.purpose.is_in_contest() && (is_in_rounds || spec.format.sprt) && old_names != names) {
    changes += fmt::format("  bots: were {}, are now {}; here they and their order are fixed\n",
                           listed(old_names), listed(names));
  }
  if (is_in_rounds)
    changes += change_line("games", std::to_string(so_far.format.games_or_default()),
                           std::to_string(spec.format.games_or_default()));
  if (format.refuse_change == nullptr) return changes;
  const std::string own =
      format.refuse_change(so_far.format, spec.format, static_cast<int>(names.size()));
  return own.empty() ? changes : changes + "  " + own + "\n";
}

}  // namespace

std::string changed_settings(const StoredTune& before, const StoredTune& now) {
  std::string bot = change_line("options", "`" + before.options + "`", "`" + now.options + "`");
  if (bot.empty() && before.hash != now.hash) bot = "  the bot: is another version\n";
  return bot + change_line("the bot's name", before.bot, now.bot) +
         changed_parameters(before, now) +
         change_line("pairs", with_commas(before.planned), with_commas(now.planned)) +
         change_line("rules", before.rules, now.rules) +
         change_line("time", before.time, now.time) +
         change_line("scoring", before.scoring, now.scoring) +
         change_line("openings", before.openings, now.openings) +
         change_line("adjudicate", before.adjudicate, now.adjudicate) +
         (before.seed != now.seed ? "  seed: is another one now\n" : "");
}

std::string changed_settings(const StoredTournament& before, const StoredTournament& now) {
  return changed_format(before.format, now.format) +
         changed_conditions(before.conditions, now.conditions);
}

void refuse_changes(const TournamentSpec& spec, const std::vector<PlannedEntry>& entries,
                    const StoredTournament& so_far) {
  const StoredConditions conditions = to_stored(spec.conditions);
  std::string changes = changed_format(so_far.format, spec.format) +
                        changed_conditions(so_far.conditions, conditions);
  std::vector<std::string> names;
  const CurrentEntries current(&so_far);
  for (const PlannedEntry& planned : entries) {
    const Entry& entry = planned.entry;
    names.push_back(entry.version.name);
    const Entry* before = current.find(entry.version.name);
    if (before == nullptr ||
        (before->time == so_far.conditions.time && entry.time == conditions.time))
      continue;
    changes +=
        change_line("the time of " + in_quotes(entry.version.name), before->time, entry.time);
  }
  if (so_far.format.name == spec.format.name) changes += changes_within_format(spec, names, so_far);
  if (changes.empty()) return;
  changes.pop_back();
  throw TournamentChanged(fmt::format(
      "{}the tournament {} has begun, and this would mix unlike games:\n{}",
      spec.config.path.empty() ? "" : spec.config.path + ": ", in_quotes(spec.name), changes));
}

}  // namespace congkak::arena
