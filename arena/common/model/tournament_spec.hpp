#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/common/model/bot_spec.hpp"
#include "arena/common/model/machine_spec.hpp"
#include "arena/common/model/shard.hpp"
#include "engine/rules/notation.hpp"

namespace congkak::arena {

enum class Scoring : std::uint8_t { games, seeds };
enum class Adjudication : std::uint8_t { none, majority };
enum class SandboxMode : std::uint8_t { automatic, off, strict };

/// As a config spells them.
std::string_view to_string(Scoring scoring);
std::string_view to_string(Adjudication adjudication);
std::string_view to_string(SandboxMode mode);

struct OpeningSpec {
  enum class Kind : std::uint8_t { start, random, balanced, file };

  Kind kind = Kind::start;
  int steps = 0;                ///< Of a random or balanced opening.
  std::vector<StepLine> lines;  ///< A file's openings: legal, unfinished, no passes.
};

/// `start`, `random=4`, `balanced=6`, or `file=` and a hash of the lines.
std::string to_string(const OpeningSpec& openings);

/// A sequential test of the first of two bots.
struct SprtSpec {
  double elo0 = 0;
  double elo1 = 0;
  double alpha = 0.05;
  double beta = 0.05;
  bool normalized = false;

  bool operator==(const SprtSpec&) const = default;
};

/// A bot pinned to a rating.
struct Anchor {
  std::string bot;
  double elo = 1500;
};

inline constexpr int kMostBatch = 1024;
/// A bot could otherwise fill the disk.
inline constexpr std::size_t kMostTranscriptBytes = std::size_t{256} << 20;
inline constexpr std::int64_t kDefaultGames = 20;
inline constexpr std::int64_t kMostGamesPerPairing = 100'000'000;
inline constexpr int kMostTeams = 5000;
inline constexpr int kMostVersions = 50'000;        ///< Of all the teams of a hosted contest.
inline constexpr int kMostBots = kMostTeams + 100;  ///< The rest is room for references.
inline constexpr int kMostConcurrency = 1024;
inline constexpr int kMostOpeningSteps = 40;
inline constexpr double kMostAnchorElo = 100'000;

inline Goal goal_of(Scoring scoring) { return scoring == Scoring::seeds ? Goal::seeds : Goal::win; }

/// The conditions of play: how each game starts, is played and is scored.
struct Conditions {
  Rules rules;
  Scoring scoring = Scoring::games;
  TimeControl time;  ///< `time` and `limits` hold for each bot that has none of its own.
  Limits limits;
  OpeningSpec openings;
  Adjudication adjudicate = Adjudication::none;
  std::optional<std::string> seed;  ///< If none is given, the first run draws one.
};

/// A format with its settings: who meets whom, how often, and when play ends.
struct FormatSpec {
  std::string name = "round-robin";  ///< The name of a Format (formats/format.hpp).
  /// For each pairing; even. If not given: kDefaultGames, or no limit in an SPRT or a league.
  std::optional<std::int64_t> games;
  /// Those of the format's own settings that were given, such as `rounds` of `swiss: {rounds: 5}`.
  std::map<std::string, double> settings;
  std::optional<SprtSpec> sprt;
  /// The names of the bots that a contest's organiser gives as opponents. They are listed first.
  std::vector<std::string> references;

  std::int64_t games_or_default() const { return games.value_or(kDefaultGames); }
  std::optional<double> setting(const std::string& key) const {
    return settings.contains(key) ? std::optional(settings.at(key)) : std::nullopt;
  }
};

/// How and where the games are run. The next run of the same tournament may have other options.
struct RunOptions {
  std::optional<int> concurrency;
  int batch = 1;  ///< The most games that one process plays at once.
  std::optional<Shard> shard;
  std::optional<int> usable_cores;  ///< If they are not those of the thread that plans the run.
  std::vector<MachineSpec> machines{MachineSpec{}};
  MachineSpec slurm;  ///< The only machine of `run --slurm`.
  bool restart = false;
  SandboxMode sandbox = SandboxMode::automatic;
  std::optional<bool> freeze;
  std::string transcripts;  ///< A folder; absolute, or empty for none.
  std::size_t most_transcript_bytes = kMostTranscriptBytes;  ///< Of each file.
  std::string database;                                      ///< Absolute, or empty if not given.
  std::vector<std::string> secrets;  ///< More files that bots must not read; absolute.
};

/// The YAML file that settings were read from. Both are empty for those of a command line.
struct ConfigFile {
  std::string path;  ///< Absolute.
  std::string text;  ///< In UTF-8.
};

/// What a tournament and a tune have in common: all but their bots.
struct RunSpec {
  std::string name;
  FormatSpec format;
  Conditions conditions;
  RunOptions run;
  ConfigFile config;
};

/// Why a tournament is played. `own` is one that a user ran for its own sake.
/// `set_aside` was a stage or a ladder, until that was started afresh.
enum class Role : std::uint8_t { own, stage, ladder, challenge, set_aside, test };
std::string_view to_string(Role role);

/// A tournament's role, and what it belongs to.
struct Purpose {
  Role role = Role::own;
  std::string contest;               ///< The name of a stage's, ladder's or challenge's contest.
  std::optional<std::int64_t> team;  ///< The id of the team that asked for a challenge.
  std::optional<std::int64_t> tune;  ///< The id of the tune whose result a test checks.

  /// A contest's bots and versions follow from its teams and earlier stages, so they may change.
  bool is_in_contest() const { return !contest.empty(); }
  /// One that is not rated is pooled with no other tournament, and is never the latest one.
  bool is_rated() const { return role != Role::challenge && role != Role::set_aside; }
};

/// A tournament as a config or the arguments of `match` describe it.
struct TournamentSpec : RunSpec {
  std::vector<BotSpec> bots;  ///< The entrants, in the order of seeding.
  std::optional<Anchor> anchor;
  Purpose purpose;
};

}  // namespace congkak::arena
