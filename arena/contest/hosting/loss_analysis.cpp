#include "arena/contest/hosting/loss_analysis.hpp"

#include <utility>

#include "arena/contest/hosting/work_loop.hpp"

namespace congkak::arena {

void analyse_losses(Hosted& hosted, const Database& database, const Analyse& analyse,
                    const std::stop_token& stop) {
  constexpr int kLossesPicked = 5;
  work_in_background(hosted);
  std::int64_t last_read = last_picked_loss(database);
  const auto step = [&] {
    const std::string ladder = hosted.contest()->ladder.tournament.name;
    const std::int64_t before =
        std::exchange(last_read, pick_losses(database, ladder, last_read, kLossesPicked));
    const auto analysis = next_analysis(database);
    if (!analysis) return last_read != before;
    try {
      const auto core = hosted.take_shared_core();
      analyse(*analysis);
    } catch (const DatabaseLocked&) {
      throw;
    } catch (const Failure& error) {
      // A damaged game must not hold up the queue.
      hosted.log(std::string("a game could not be analysed: ") + error.what());
    }
    end_analysis(database, *analysis);
    return true;
  };
  work_until_stopped(hosted, "the analysis of losses", database, step, INT64_MAX, stop);
}

}  // namespace congkak::arena
