#pragma once

#include <functional>
#include <map>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "arena/contest/teams.hpp"
#include "arena/store/tournaments.hpp"
#include "arena/tournament/standings/places.hpp"

namespace congkak::arena {

using Warn = std::function<void(const std::string&)>;

/// What one stage should hold, and how the database compares with that.
struct StagePlan {
  enum class State : std::uint8_t {
    waiting,      ///< It has not begun, or a team or an earlier stage can still change it.
    unfinished,   ///< It has the right bots and settings, but lacks games.
    out_of_date,  ///< It was played with other bots, versions or settings.
    finished,
  };

  struct Entrant {
    std::string bot;
    int version = 0;       ///< The one that plays.
    int team_version = 0;  ///< The team's own, which differs if a ruling has replaced it.
    int days_late = 0;
  };

  const Stage* stage = nullptr;  ///< In the ContestSpec.
  State state = State::waiting;
  std::string reason;  ///< For the organiser; a whole sentence without its full stop.

  std::vector<Entrant> entrants;  ///< In the order of seeding.
  TournamentSpec tournament;      ///< With the references and the entrants as its bots.
  /// The bots of the teams whose work for this stage can still change, each with the reason. A
  /// gauntlet goes ahead without them; any other stage waits.
  std::map<std::string, std::string> awaited;
  std::vector<std::string> warnings;

  std::optional<StoredTournament> stored;
  std::vector<Place> places;  ///< In `stored`.

  bool is_early = false;     ///< Its common deadline has not passed.
  bool is_due = false;       ///< It has a deadline, and a host need wait for nothing more.
  bool is_playable = false;  ///< It has two bots, and the stages that seed it are played.
  bool needs_redo = false;   ///< Its stored games cannot be mixed with those of its settings now.
  /// The stored games are under the present settings and references, whatever the teams have done.
  bool has_right_settings = false;
  bool has_erased_team = false;  ///< Then it stands, and is not playable.

  /// Whether its stored games are all there, and are the right ones.
  bool stands() const { return stored && (state == State::finished || state == State::waiting); }
  bool can_be_published() const { return stored && state == State::finished; }
};

std::string_view to_string(StagePlan::State state);

/// A plan for each of the contest's stages, in order. A deadline has passed if it is before the
/// Unix time `now`. This only reads.
std::vector<StagePlan> plan_stages(const Database& database, const ContestSpec& contest,
                                   std::int64_t now = unix_now());

/// Whether no stage has been played, and none has a deadline before the Unix time `now`. A host
/// then has no stage to play or to hide.
bool are_all_stages_ahead(const Database& database, const ContestSpec& contest, std::int64_t now);
/// Like plan_stages(), but only `stage`, `state`, `reason` and can_be_published() are sure to be
/// set. Before the first deadline, it reads no team.
std::vector<StagePlan> outline_stages(const Database& database, const ContestSpec& contest);

/// Unpublishes each stage that is out of date or lacks games, within the caller's transaction.
/// Returns a sentence that says so, or nothing if no stage was hidden.
std::string hide_outdated_stages(const Database& database, const ContestSpec& contest);

/// Hides what is out of date, and has `play` run each playable stage that `is_wanted`, in order.
/// `play` returns whether the stage is finished; if it is not, this stops and returns false.
bool play_stages(const Database& database, const ContestSpec& contest, std::int64_t now,
                 const std::function<bool(const StagePlan&)>& is_wanted,
                 const std::function<bool(const TournamentSpec&)>& play, const Warn& warn);

/// The teams' places, best first, as they seed the next stage and give marks.
std::vector<Place> places_in_stage(const Database& database, const Stage& stage,
                                   const StoredTournament& stored);

/// `name` is like `final` or `ai-cup/final`. Throws InputError.
const Stage& require_stage(const ContestSpec& contest, const std::string& name);

/// A team's version as one of the stage's bots.
BotSpec team_bot(const Stage& stage, const std::string& bot, int version);

/// The bots that are out after the first `stages`: disqualified from the whole contest, on the
/// ladder, in one of those stages, or in the next one before that was redone or deleted.
std::set<std::string> disqualified_teams(const Database& database, const ContestSpec& contest,
                                         std::size_t stages);

/// The team's latest version, or what a ruling has put in its place. Nothing if it has none, or is
/// disqualified there.
std::optional<int> ladder_version(const Database& database, const ContestSpec& contest,
                                  const Team& team);

/// Whether the stage's games depend on the places in the stages before it.
bool needs_seeding(const Stage& stage);

/// Whether no entry can change any more: the last team's late days are over, or, in a contest
/// without a deadline, the last stage is published.
bool has_ended(const Database& database, const ContestSpec& contest);

}  // namespace congkak::arena
