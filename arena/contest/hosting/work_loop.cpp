#include "arena/contest/hosting/work_loop.hpp"

#include <unistd.h>

#include "arena/common/errors.hpp"
#include "arena/games/cores.hpp"
#include "arena/store/hosting/ladder.hpp"

namespace congkak::arena {

void work_in_background(const Hosted& hosted) {
  keep_this_thread_on(hosted.service_cores);
  // On Linux this changes only the calling thread. At the very lowest priority, a busy core could
  // keep the thread waiting for seconds while it holds the database's lock.
  constexpr int kLowerBy = 10;
  [[maybe_unused]] const int niceness = ::nice(kLowerBy);
}

void work_until_stopped(Hosted& hosted, const std::string& part, const Database& database,
                        const std::function<bool()>& step, const std::int64_t& wake_at,
                        const std::stop_token& stop) {
  using namespace std::chrono_literals;
  while (!stop.stop_requested()) {
    try {
      if (hosted.is_short_of_disk())
        throw Failure("the disk of the database is nearly full; make room on it");
      const std::int64_t seen = change_count(database);
      const auto contest = hosted.contest();
      const bool is_busy = step();
      hosted.set_trouble(part, "");
      // The database is polled, because commands in other processes change it too.
      while (!is_busy && !stop.stop_requested() && change_count(database) == seen &&
             hosted.contest() == contest && unix_now() < wake_at)
        rest(100ms, stop);
    } catch (const Interrupted&) {
      return;
    } catch (const std::exception& error) {
      hosted.set_trouble(part, error.what());
      rest(2s, stop);
    }
  }
}

}  // namespace congkak::arena
