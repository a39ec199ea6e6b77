#include "arena/tournament/changes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/words.hpp"
#include "arena/tournament/schedule/swiss.hpp"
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
  const TournamentSpec& old = before.spec;
  const TournamentSpec& spec = now.spec;
  return change_line("format", to_string(old.format), to_string(spec.format)) +
         change_line("rules", to_string(old.rules), to_string(spec.rules)) +
         change_line("time", before.time, now.time) +
         change_line("scoring", to_string(old.scoring), to_string(spec.scoring)) +
         change_line("openings", before.openings, now.openings) +
         change_line("adjudicate", to_string(old.adjudicate), to_string(spec.adjudicate)) +
         change_line("sprt", sprt_text(old.sprt), sprt_text(spec.sprt)) +
         (spec.seed && spec.seed != old.seed ? "  seed: is another one now\n" : "");
}

void refuse_changes(const TournamentSpec& spec, const std::vector<PlannedEntry>& entries,
                    const StoredTournament& so_far) {
  std::string changes = changed_settings(
      so_far, {.spec = spec, .time = to_string(spec.time), .openings = to_string(spec.openings)});
  const auto compare = [&](std::string_view what, std::string_view before, std::string_view now) {
    changes += change_line(what, before, now);
  };
  const TournamentSpec& old = so_far.spec;
  std::vector<std::string> names;
  for (const PlannedEntry& planned : entries) {
    const Entry& entry = planned.entry;
    names.push_back(entry.version.name);
    const Entry* before = so_far.current_entry(entry.version.name);
    if (before == nullptr || (before->time == so_far.time && entry.time == to_string(spec.time)))
      continue;
    compare("the time of " + in_quotes(entry.version.name), before->time, entry.time);
  }
  if (old.format == spec.format && !spec.is_in_contest &&
      (pairs_by_results(spec.format) || spec.sprt)) {
    const auto old_names = ActiveEntries(Format::swiss, so_far.entries).names;
    if (old_names != names) {
      changes += fmt::format("  bots: were {}, are now {}; here they and their order are fixed\n",
                             listed(old_names), listed(names));
    }
  }
  if (old.format == spec.format && pairs_by_results(spec.format)) {
    compare("games", std::to_string(old.games.value_or(kDefaultGames)),
            std::to_string(spec.games.value_or(kDefaultGames)));
    compare("extra_games", std::to_string(old.knockout_extra_games),
            std::to_string(spec.knockout_extra_games));
    const int bots = static_cast<int>(names.size());
    if (spec.format == Format::swiss &&
        swiss_round_count(spec, bots) < swiss_round_count(old, bots)) {
      changes += "  swiss rounds: can be added, but not taken away\n";
    }
  }
  if (changes.empty()) return;
  changes.pop_back();
  throw TournamentChanged(fmt::format(
      "{}the tournament {} has begun, and this would mix unlike games:\n{}",
      spec.config_path.empty() ? "" : spec.config_path + ": ", in_quotes(spec.name), changes));
}

}  // namespace congkak::arena
