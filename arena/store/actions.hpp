#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/store/database.hpp"

/// The list of who did what in a contest.
namespace congkak::arena {

/// Says who is behind this thread's actions for as long as it lives. Without one, that is the user
/// who runs the process.
class ActingAs {
 public:
  /// `staff` is empty for anyone who is not a member of staff. What they do is not recorded.
  explicit ActingAs(std::string staff);
  ~ActingAs();
  ActingAs(const ActingAs&) = delete;
  ActingAs& operator=(const ActingAs&) = delete;

 private:
  std::string staff_;
  const std::string* outer_;
};

/// Within the transaction of the action itself. `kind` is its command's name, such as `extend`.
void record_action(const Database& database, const std::string& contest, const std::string& kind,
                   const std::string& details);

struct RecordedAction {
  std::int64_t time = 0;  ///< Unix time.
  std::string author;
  std::string kind;
  std::string details;
};

/// Newest first; all, or the `most` latest.
std::vector<RecordedAction> recorded_actions(const Database& database, const std::string& contest,
                                             std::optional<std::int64_t> most = {});

/// Grows with each action in any contest.
std::int64_t last_action(const Database& database);

}  // namespace congkak::arena
