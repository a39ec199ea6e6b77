#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "arena/formats/schedule.hpp"
#include "arena/ratings/ratings.hpp"

namespace congkak::arena {

/// A key of a format's own section in a config, such as `rounds` in `swiss: {rounds: 5}`.
struct FormatSetting {
  enum class Kind : std::uint8_t { whole, even, real };

  std::string key;
  Kind kind = Kind::whole;
  double least = 0;
  double most = 0;
};

/// How a format decides who meets whom.
enum class Pairings : std::uint8_t {
  /// All games are known beforehand, so shards can share them. Bots and games can be added later.
  fixed,
  /// Each round follows from the results before it, so the bots and `games` cannot change. A
  /// disqualified bot stays in, and loses every game without playing.
  in_rounds,
  /// Games are chosen by the ratings so far. Bots and their new versions can join at any time.
  open,
};

/// The order in which a format itself puts the bots, and a table that shows why.
struct Placings {
  using Cell = std::variant<std::monostate, bool, std::int64_t, double, std::string>;

  /// For each bot of the Lineup, from 1. Equals share a place. A disqualified bot has none and
  /// takes none from the others. A bot that is still in a knockout has none yet.
  std::vector<std::optional<int>> places;
  /// More columns for the standings: each has a name, and a cell for each bot of the Lineup.
  std::vector<std::pair<std::string, std::vector<Cell>>> details;

  std::vector<std::string> columns;
  std::vector<std::vector<Cell>> rows;
  std::string heading;  ///< A terminal shows this, then the table, then `remarks`.
  std::string remarks;
  std::string picture;  ///< If there is one, a terminal shows it instead of all three.

  int rounds_played = 0;  ///< Where the table holds whole rounds only; else both are 0.
  int rounds = 0;
  std::optional<std::pair<int, int>> finalists;  ///< A report keeps their games before all others.
};

/// All that the arena knows about one format. To add a format, write `Format NAME_format()` in a
/// file of this folder; the build finds it.
struct Format {
  std::string name;  ///< As in `format: swiss`.
  Pairings pairings = Pairings::fixed;
  std::vector<FormatSetting> settings;
  /// The first bot plays the rest. In a contest, each of the references does.
  bool plays_references = false;
  /// Only `congkak host` plays it, and no config can ask for it.
  bool is_hosted = false;

  std::unique_ptr<Schedule> (*schedule)(const Lineup&) = nullptr;

  // The functions below are optional.

  /// The places after the stored games. Without this function, the ratings decide them.
  Placings (*placings)(const Lineup&, const StoredGames&) = nullptr;
  /// For a tournament that has begun: what is wrong with this change of the format's own settings,
  /// or empty if nothing is.
  std::string (*refuse_change)(const FormatSpec& before, const FormatSpec& now, int bots) = nullptr;
  /// For a contest's stage, which must end: why these settings would play for ever, or empty.
  std::string (*refuse_endless)(const FormatSpec&) = nullptr;

  Matchmaking matchmaking() const {
    return pairings == Pairings::fixed ? Matchmaking::fixed : Matchmaking::by_results;
  }
};

/// For Format::schedule, where the schedule needs nothing but the lineup.
template <typename Kind>
std::unique_ptr<Schedule> schedule_of(const Lineup& lineup) {
  return std::make_unique<Kind>(lineup);
}

std::vector<Format> all_formats();
/// The names of the formats that a config can ask for.
std::vector<std::string> format_names();
/// Throws Failure if there is no format of that name.
const Format& format_of(const FormatSpec& spec);

/// The schedule of the lineup's format, or of its sequential test.
std::unique_ptr<Schedule> make_schedule(const Lineup& lineup);

/// For each bot, one more than the number of bots with a greater merit. A bot without a merit gets
/// no place, and counts for nobody.
std::vector<std::optional<int>> places_by(
    const std::vector<std::optional<std::vector<double>>>& merits);

}  // namespace congkak::arena
