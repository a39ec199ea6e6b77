#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arena/common/model/roster.hpp"
#include "arena/common/model/tournament_spec.hpp"
#include "arena/common/moment.hpp"

namespace congkak::arena {

struct Stage {
  std::string name;  ///< Such as `final`. Its tournament is then called like `ai-cup/final`.
  /// Its `bots` are the references, whether or not they play in it.
  TournamentSpec tournament;
  BotSpec team;  ///< The time, limits and grants of each team's bot.
  std::optional<int> top;
  std::optional<Moment> deadline;  ///< Its own, which makes it a milestone.

  struct MarksByPlace {
    double first = 0;
    double last = 0;
  };
  std::map<std::string, double> marks_by_reference;  ///< In a gauntlet, for beating each.
  std::optional<MarksByPlace> marks_by_place;        ///< In any other stage.

  bool has_marks() const { return marks_by_place || !marks_by_reference.empty(); }
  double most_marks() const {
    double most = marks_by_place ? marks_by_place->first : 0;
    for (const auto& [reference, marks] : marks_by_reference) most += marks;
    return most;
  }
};

/// For so many days after a deadline, work can still count in a gauntlet.
struct LateDays {
  int days = 0;
  double penalty = 0;  ///< Per cent of the marks earned, for each day begun.
};

/// The keys that only `congkak host` reads.
struct Hosting {
  std::string about;  ///< A Markdown file; absolute, or empty.
  std::string join_code;
  std::int64_t uploads_per_day = 20;
  std::int64_t upload_mb = 10;
  std::int64_t team_mb = 500;  ///< For all of a team's versions, as built.
  std::int64_t challenges_per_hour = 10;
  std::int64_t ladder_games = 200;
};

/// A competition from entries to grades (docs/contests.md).
struct ContestSpec {
  std::string name;
  Stage ladder;  ///< It has the file's own settings, which are the stages' defaults.
  std::vector<Stage> stages;
  std::optional<Roster> roster;
  Zone zone;  ///< Of every time that names none, and of every time that is shown.
  std::optional<Moment> deadline;
  Hosting hosting;
  LateDays late;

  const std::vector<BotSpec>& references() const { return ladder.tournament.bots; }
  bool has_marks() const { return std::ranges::any_of(stages, &Stage::has_marks); }
};

}  // namespace congkak::arena
