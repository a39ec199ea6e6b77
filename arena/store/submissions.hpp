#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "arena/common/model/stored_copy.hpp"
#include "arena/store/versions.hpp"

namespace congkak::arena {

/// How an upload came in.
struct Arrival {
  std::string source;
  /// The site's label for this upload, if it has one. Taking in the same download again then adds
  /// no new attempt.
  std::string attempt;
  std::optional<std::int64_t> sent;  ///< The Unix time at which a site had it, if that is known.
  bool marked_late = false;          ///< By a site that does not tell the time.
  /// The team that it was handed in for. Without one, it counts in every contest.
  std::optional<std::int64_t> team;
};

/// Records the attempt, and the version unless the bot has it already. Returns it as stored. `log`
/// is for its author.
BotVersion record_acceptance(const Database& database, const Arrival& arrival,
                             const BotVersion& version, const StoredCopy& copy,
                             const std::string& log);
void record_refusal(const Database& database, const Arrival& arrival, const std::string& name,
                    const std::string& reason, const std::string& log);

struct SubmissionAttempt {
  std::int64_t id = 0;
  std::string bot;
  std::optional<int> version;  ///< Missing if it was refused.
  std::int64_t submitted = 0;  ///< Unix time.
  Arrival arrival;
  std::string refusal;
};

/// Oldest first; all, or one bot's.
std::vector<SubmissionAttempt> submission_attempts(const Database& database,
                                                   const std::optional<std::string>& bot = {});
/// The attempts that count in a contest, oldest first: those of its teams, and those of no team.
/// With `bot`, only that bot's.
std::vector<SubmissionAttempt> contest_attempts(const Database& database,
                                                const std::string& contest,
                                                const std::optional<std::string>& bot = {});
std::string submission_log(const Database& database, std::int64_t attempt);

/// The names under which this content was accepted.
std::vector<std::string> submitters_of(const Database& database, const std::string& hash);
/// Of the last accepted submission under `name`; empty if there is none.
std::string latest_hash(const Database& database, const std::string& name);

std::set<std::string> retired_bots(const Database& database);
/// Returns whether that changed anything.
bool set_retired(const Database& database, const std::string& name, bool retired);

}  // namespace congkak::arena
