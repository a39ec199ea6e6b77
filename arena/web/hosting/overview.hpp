#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <set>

#include "arena/contest/teams.hpp"
#include "arena/reports/output/sheet.hpp"
#include "arena/web/cache.hpp"
#include "arena/web/hosting/contest_calls.hpp"

namespace congkak::arena {

/// The JSON of the organiser's page. That page is polled, so what takes all teams to compute is
/// kept, and only the teams that have changed are read again. Any thread may call.
class Overview {
 public:
  Value::Object document(const ContestCall& call);

 private:
  /// A team, with what the page says about it.
  struct Line {
    std::int64_t id = 0;
    std::string name;
    std::string bot;
    std::string searched;  ///< Its name and alias, folded().
    bool is_extended = false;
    Value fields;
    std::optional<Value> without_bot;
    std::optional<SubmissionAttempt> last_refusal;  ///< If its last attempt was refused.
    std::int64_t bytes = 0;                         ///< Of its uploads.
  };

  static Line line_of(const ContestCall& call, const Team& team);
  void catch_up(const ContestCall& call);
  void read_all_teams(const ContestCall& call);
  Value::Object team_fields(const ContestCall& call, Value::List& without_bot) const;
  Value::List ruling_objects(const ContestCall& call) const;
  Sheet stages(const ContestCall& call);
  Sheet faults(const ContestCall& call);

  std::mutex mutex_;
  std::shared_ptr<const HostedContest> contest_;  ///< The one that `lines_` were read under.
  TeamsMark mark_;
  std::vector<Line> lines_;               ///< By name.
  std::set<std::int64_t> being_checked_;  ///< Teams whose uploads' bytes are not final.
  std::vector<std::string> roster_troubles_;
  std::optional<Cache<Sheet>> stages_;
  std::int64_t last_action_ = 0;  ///< When `stages_` was made.
  Cache<Sheet> faults_;
};

}  // namespace congkak::arena
