#include "arena/contest/hosting/comparing.hpp"

#include <deque>
#include <map>

#include "arena/common/moment.hpp"
#include "arena/contest/hosting/work_loop.hpp"
#include "arena/contest/similarity/similarity.hpp"
#include "arena/processes/cpu_use.hpp"

namespace congkak::arena {

void compare_final_versions(Hosted& hosted, const Database& database, const std::stop_token& stop) {
  using namespace std::chrono;
  constexpr std::int64_t kSecondsToLookAgain = 30, kSecondsToRetry = 600;
  constexpr int kRestForALook = 100;  // Times the CPU time of the look.
  constexpr std::size_t kVersionsFromALook = 20;
  work_in_background(hosted);
  SimilarityOptions options{.stop = stop, .most_time = minutes(10)};
  options.take_turn = [&](const std::function<void()>& work) {
    const auto core = hosted.take_shared_core();
    work();
  };
  BundledBots bundled(options);
  std::map<std::int64_t, std::int64_t> retry_at;  // By the id of a version that could not be asked.
  std::int64_t wake_at = 0;
  std::deque<std::int64_t> waiting;
  nanoseconds last_look{};
  const auto look_for_versions = [&](const std::string& contest, const std::string& rules) {
    // Looking reads every version, so in a large contest it must be rare.
    rest(duration_cast<milliseconds>(kRestForALook * last_look), stop);
    const auto start = thread_cpu_time();
    for (const std::int64_t id : uncompared_versions(database, contest, rules)) {
      const bool has_to_wait = retry_at.contains(id) && unix_now() < retry_at[id];
      if (!has_to_wait && waiting.size() < kVersionsFromALook) waiting.push_back(id);
    }
    last_look = thread_cpu_time() - start;
    wake_at = unix_now() + kSecondsToLookAgain;
  };

  const auto step = [&] {
    const auto contest = hosted.contest();
    const std::string rules = to_string(contest->ladder.tournament.conditions.rules);
    if (waiting.empty()) look_for_versions(contest->name, rules);
    if (waiting.empty()) return false;

    const BotVersion version = load_version(database, waiting.front());
    waiting.pop_front();
    try {
      const Likeness likeness = bundled.most_like(database, *contest, version);
      store_comparison(database, contest->name, rules, version.id, likeness);
    } catch (const Interrupted&) {
      throw;
    } catch (const std::runtime_error& error) {
      // One version, such as a damaged one, must not hold up the others.
      retry_at[version.id] = unix_now() + kSecondsToRetry;
      hosted.log(version.label() + " could not be compared with the bundled bots: " + error.what());
    }
    return true;
  };
  work_until_stopped(hosted, "the comparison with the bundled bots", database, step, wake_at, stop);
}

}  // namespace congkak::arena
