#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/common/model/bot_spec.hpp"
#include "arena/common/model/shard.hpp"
#include "engine/rules/notation.hpp"

namespace congkak::arena {

enum class Format : std::uint8_t { round_robin, gauntlet, swiss, knockout, league };
enum class Scoring : std::uint8_t { games, seeds };
enum class Adjudication : std::uint8_t { none, majority };
enum class SandboxMode : std::uint8_t { automatic, off, strict };

/// As a config spells them.
std::string_view to_string(Format format);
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

/// `slurm:`, for `run --slurm`.
struct SlurmSpec {
  int tasks = 8;
  std::string partition;
  std::string time;               ///< For each task, as sbatch reads it.
  std::vector<std::string> args;  ///< More for sbatch.
  std::string folder;             ///< Shared with the nodes; empty for one beside the database.
};

inline constexpr int kMostBatch = 1024;
/// A bot could otherwise fill the disk.
inline constexpr std::size_t kMostTranscriptBytes = std::size_t{256} << 20;
inline constexpr std::int64_t kDefaultGames = 20;
inline constexpr std::int64_t kMostGamesPerPairing = 100'000'000;
inline constexpr int kMostBots = 1000;
inline constexpr int kMostConcurrency = 1024;
inline constexpr int kMostOpeningSteps = 40;
inline constexpr double kMostAnchorElo = 100'000;

/// A tournament as a config or the arguments of `match` describe it.
struct TournamentSpec {
  std::string name;
  Format format = Format::round_robin;
  Rules rules;
  /// For each pairing; even. If not given: kDefaultGames, or no limit in an SPRT or a league.
  std::optional<std::int64_t> games;
  Scoring scoring = Scoring::games;
  TimeControl time;  ///< `time` and `limits` are the defaults for its bots.
  Limits limits;
  OpeningSpec openings;
  Adjudication adjudicate = Adjudication::none;
  std::optional<std::string> seed;
  std::vector<BotSpec> bots;

  std::optional<int> swiss_rounds;  ///< `swiss: {rounds: N}`; the default suits the number of bots.
  int knockout_extra_games = 20;    ///< `knockout: {extra_games: N}`: the most to break a tie.
  std::optional<double> league_precision;  ///< `league: {precision: ELO}`: the error to stop at.
  /// In a contest's gauntlet, the first bots, which each play all the others. If empty, the first
  /// bot does.
  std::vector<std::string> hosts;
  /// In a contest, the bots and their versions follow from the teams and the earlier stages, so
  /// they may change.
  bool is_in_contest = false;
  /// A team's challenge: its games are pooled with no others, and it is never the latest
  /// tournament.
  bool unrated = false;
  /// Makes a league a hosted ladder, which ends when each bot has had so many more games.
  std::optional<std::map<std::string, std::int64_t>> games_owed;
  std::optional<SprtSpec> sprt;
  std::optional<Anchor> anchor;

  std::optional<int> concurrency;
  int batch = 1;  ///< The most games that one process plays at once.
  std::optional<Shard> shard;
  SlurmSpec slurm;
  bool restart = false;
  SandboxMode sandbox = SandboxMode::automatic;
  std::optional<bool> freeze;
  std::string transcripts;  ///< A folder; absolute, or empty for none.
  std::size_t most_transcript_bytes = kMostTranscriptBytes;  ///< Of each file.
  std::string database;                                      ///< Absolute, or empty if not given.

  std::string config_path;           ///< Absolute; empty for a match.
  std::string config_text;           ///< In UTF-8.
  std::vector<std::string> secrets;  ///< More files that bots must not read; absolute.

  Goal goal() const { return scoring == Scoring::seeds ? Goal::seeds : Goal::win; }
};

}  // namespace congkak::arena
