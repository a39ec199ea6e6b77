#include "arena/contest/hosting/comparing.hpp"

#include <algorithm>
#include <map>

#include "arena/common/moment.hpp"
#include "arena/contest/hosting/work_loop.hpp"
#include "arena/contest/similarity/similarity.hpp"

namespace congkak::arena {

void compare_final_versions(Hosted& hosted, const Database& database, const std::stop_token& stop) {
  using namespace std::chrono;
  constexpr std::int64_t kSecondsToLookAgain = 30, kSecondsToRetry = 600;
  work_in_background(hosted);
  SimilarityOptions options{.stop = stop, .most_time = minutes(10)};
  options.take_turn = [&](const std::function<void()>& work) {
    const auto core = hosted.take_shared_core();
    work();
  };
  BundledBots bundled(options);
  std::map<std::int64_t, std::int64_t> retry_at;  // By the id of a version that could not be asked.
  std::int64_t wake_at = 0;

  const auto step = [&] {
    const auto contest = hosted.contest();
    const std::string rules = to_string(contest->ladder.tournament.conditions.rules);
    const auto start = steady_clock::now();
    std::vector<std::int64_t> waiting = uncompared_versions(database, contest->name, rules);
    // Looking takes longer in a large contest, and must not take more than a tenth of the time.
    rest(duration_cast<milliseconds>(10 * (steady_clock::now() - start)), stop);
    std::erase_if(waiting,
                  [&](auto id) { return retry_at.contains(id) && unix_now() < retry_at[id]; });
    wake_at = unix_now() + kSecondsToLookAgain;
    if (waiting.empty()) return false;

    const BotVersion version = load_version(database, waiting.front());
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
