#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <vector>

#include "arena/common/model/contest_spec.hpp"
#include "arena/contest/hosting/pending_requests.hpp"
#include "arena/machines/turn_lock.hpp"

namespace congkak::arena {

/// A contest as its files were at one moment. It never changes.
struct HostedContest : ContestSpec {
  std::string about_text;  ///< In Markdown.
};

/// What the threads of a hosted contest share.
class Hosted {
 public:
  using Log = std::function<void(const std::string&)>;

  /// Throws Failure if the kernel lacks any part of the sandbox, and InputError if the contest
  /// turns it off.
  Hosted(ContestSpec spec, std::string database, Log on_news);

  /// The latest good settings. A request or a step of work keeps one of these from start to end.
  std::shared_ptr<const HostedContest> contest() const;
  void set_contest(HostedContest contest);
  /// With its text, and with the sandbox that strangers' code needs. Throws InputError.
  HostedContest prepared(ContestSpec spec) const;

  const std::string database_path;
  /// For the bodies of requests and the transcripts of challenges. It is secret from bots.
  const std::string work_folder;
  const Log log;
  /// The stages wait for those that began before the deadline.
  PendingRequests pending_requests;

  /// Timed games have cores of their own. All else runs on the others; on one core, it takes turns
  /// with them.
  std::vector<int> game_cores;
  std::vector<int> service_cores;
  [[nodiscard]] std::unique_lock<TurnLock> take_shared_core();
  /// Null unless games share their core.
  TurnLock* core_turns() { return game_cores == service_cores ? &core_turns_ : nullptr; }

  /// Whether play must pause; `more` is what an upload would add.
  bool is_short_of_disk(std::int64_t more = 0) const;

  /// What keeps one part of the host from working; empty once it works again. Each new trouble is
  /// logged, and is written down for host_troubles().
  void set_trouble(const std::string& part, const std::string& text);
  std::vector<std::string> troubles();

  /// Such as a suspension of the process, which may cost no bot a game: see RunObserver.
  std::function<int()> times_signalled = [] { return 0; };

 private:
  mutable std::mutex contest_mutex_;
  std::shared_ptr<const HostedContest> contest_;
  TurnLock core_turns_;
  std::mutex trouble_mutex_;
  std::map<std::string, std::string> troubles_;
};

/// Hosted::work_folder
std::string work_folder_of(const std::string& database_path);

/// Hosted::troubles() for any process; none unless a host is running.
std::vector<std::string> host_troubles(const std::string& database_path);
/// For a host that starts, since one that was killed may have left some behind.
void clear_host_troubles(const std::string& database_path);

/// Returns early if a stop is requested.
void rest(std::chrono::milliseconds time, const std::stop_token& stop);

}  // namespace congkak::arena
