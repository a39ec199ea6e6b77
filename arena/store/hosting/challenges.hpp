#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/common/model/stored_copy.hpp"
#include "arena/store/database.hpp"
#include "arena/store/versions.hpp"

namespace congkak::arena {

/// The bot under which the code of every trial plays. No real bot's name starts with `@`.
inline constexpr const char* kTrialBot = "@trial";

/// Unrated games that a team has asked for. They are a tournament of their own.
struct Challenge {
  std::int64_t id = 0;
  std::int64_t team = 0;
  /// A trial plays code that was sent for it alone, and that becomes no version of the team's.
  bool is_trial = false;
  /// Of the team's bot. In a trial it is a version of kTrialBot, or 0 until its check is passed.
  int version = 0;
  /// The bot of a reference or of another team; or `@3` for the team's own version 3, which then
  /// plays under that name.
  std::string opponent;
  std::int64_t games = 0;
  std::int64_t asked = 0;
  std::string state;    ///< `checking` (only a trial), `queued`, `playing` or `done`.
  std::string problem;  ///< Why it could not be played.

  bool is_refused() const { return is_trial && version == 0 && !problem.empty(); }
  std::string tournament(const std::string& contest) const {
    return contest + "/challenges/" + std::to_string(id);
  }
};

/// 3 for the opponent `@3`, and nothing for any other kind of opponent.
std::optional<int> own_version_in(const std::string& opponent);

/// Returns its id.
std::int64_t queue_challenge(const Database& database, const Challenge& challenge);

std::optional<Challenge> find_challenge(const Database& database, const std::string& contest,
                                        std::int64_t id);
/// Newest first, since this Unix time.
std::vector<Challenge> challenges_of(const Database& database, std::int64_t team,
                                     std::int64_t since = 0);
/// The challenges that are queued or playing, in the order in which they will be played. The teams
/// take turns.
std::vector<Challenge> waiting_challenges(const Database& database, const std::string& contest);

std::int64_t count_unfinished_challenges(const Database& database, std::int64_t team);

void begin_challenge(const Database& database, std::int64_t id);
/// Only the transcripts and logs of each team's ten latest challenges are kept.
void end_challenge(const Database& database, const Challenge& challenge,
                   const std::string& transcript);
std::optional<std::string> challenge_transcript(const Database& database, std::int64_t id);

/// What became of a trial's file.
struct TrialCheck {
  std::optional<BotVersion> version;  ///< Not yet stored. Missing if the file was refused.
  StoredCopy copy;
  std::string refusal;
  std::string log;
};

/// Queues the trial's games, or ends it if its file was refused. Within the caller's transaction.
void end_trial_check(const Database& database, std::int64_t id, const TrialCheck& check);
std::optional<std::string> trial_log(const Database& database, std::int64_t id);

/// Forgets the stored copies of the trials that are over, and returns their folders. Within the
/// caller's transaction.
std::vector<std::string> forget_spent_trials(const Database& database);

}  // namespace congkak::arena
