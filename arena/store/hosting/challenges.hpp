#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/store/database.hpp"

namespace congkak::arena {

/// Unrated games that a team has asked for. They are a tournament of their own.
struct Challenge {
  std::int64_t id = 0;
  std::int64_t team = 0;
  int version = 0;
  std::string opponent;  ///< The bot of a reference or of another team.
  std::int64_t games = 0;
  std::int64_t asked = 0;
  std::string state;    ///< `queued`, `playing` or `done`.
  std::string problem;  ///< Why it could not be played.

  std::string tournament(const std::string& contest) const {
    return contest + "/challenges/" + std::to_string(id);
  }
};

/// Returns its id.
std::int64_t queue_challenge(const Database& database, const Challenge& challenge);

std::optional<Challenge> find_challenge(const Database& database, const std::string& contest,
                                        std::int64_t id);
/// Newest first, since this Unix time.
std::vector<Challenge> challenges_of(const Database& database, std::int64_t team,
                                     std::int64_t since = 0);
/// The challenges that are not done, in the order in which they will be played. The teams take
/// turns.
std::vector<Challenge> waiting_challenges(const Database& database, const std::string& contest);

void begin_challenge(const Database& database, std::int64_t id);
/// Only each team's ten latest transcripts are kept.
void end_challenge(const Database& database, const Challenge& challenge,
                   const std::string& transcript);
std::optional<std::string> challenge_transcript(const Database& database, std::int64_t id);

}  // namespace congkak::arena
