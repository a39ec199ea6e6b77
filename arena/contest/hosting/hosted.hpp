#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <mutex>
#include <stop_token>
#include <string>
#include <vector>

#include "arena/common/model/contest_spec.hpp"
#include "arena/contest/hosting/pending_requests.hpp"

namespace congkak::arena {

/// What the threads of a hosted contest share.
class Hosted {
 public:
  using Log = std::function<void(const std::string&)>;

  /// Throws Failure if the kernel lacks any part of the sandbox, and InputError if the contest
  /// turns it off.
  Hosted(ContestSpec spec, std::string database, Log on_news);

  const ContestSpec contest;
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
  [[nodiscard]] std::unique_lock<std::mutex> take_shared_core();

  /// Whether play must pause; `more` is what an upload would add.
  bool is_short_of_disk(std::int64_t more = 0) const;

  /// What keeps one part of the host from working; empty once it works again. Each new trouble is
  /// logged.
  void set_trouble(const std::string& part, const std::string& text);
  std::vector<std::string> troubles();

  /// Such as a suspension of the process, which may cost no bot a game: see RunObserver.
  std::function<int()> times_signalled = [] { return 0; };

 private:
  std::mutex core_mutex_;
  std::mutex trouble_mutex_;
  std::map<std::string, std::string> troubles_;
};

/// Returns early if a stop is requested.
void rest(std::chrono::milliseconds time, const std::stop_token& stop);

}  // namespace congkak::arena
