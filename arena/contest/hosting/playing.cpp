#include "arena/contest/hosting/playing.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <sstream>
#include <thread>

#include "arena/common/files.hpp"
#include "arena/contest/actions/erase_action.hpp"
#include "arena/contest/hosting/hosted_play.hpp"
#include "arena/contest/hosting/work_loop.hpp"
#include "arena/machines/messages.hpp"
#include "arena/store/run_lock.hpp"

namespace congkak::arena {
namespace {

std::string machines_file_of(const std::string& database_path) {
  return work_folder_of(database_path) + "/machines";
}

using MakePlay = std::unique_ptr<HostedPlay> (*)(const HostedPlay::Means&);

void play_part(Hosted& hosted, Pool& pool, MakePlay make, const Database& database,
               const std::stop_token& stop) {
  std::shared_ptr<const HostedContest> contest;
  std::unique_ptr<HostedPlay> play;
  std::int64_t wake_at = INT64_MAX;
  const auto step = [&] {
    if (is_running(hosted.database_path, kErasureLock)) {
      rest(std::chrono::milliseconds(100), stop);
      return true;
    }
    // After an edit, nothing that was known of the stages or the ladder holds any more.
    if (auto latest = hosted.contest(); latest != contest) {
      play = make({hosted, pool, *latest, database, stop});
      contest = std::move(latest);
    }
    const bool is_busy = play->step();
    wake_at = play->wake_at;
    return is_busy;
  };
  work_until_stopped(hosted, "play", database, step, wake_at, stop);
}

/// Keeps the pool's machines those of the contest's file, and lets the organiser see them.
class MachineFollower {
 public:
  MachineFollower(Hosted& hosted, Pool& pool) : hosted_(hosted), pool_(pool) {}

  void step() try {
    if (auto latest = hosted_.contest(); latest != contest_) {
      RunOptions run = latest->ladder.tournament.run;
      // Each run keeps to its own `concurrency`, and a stage's may be higher than the file's.
      for (const Stage& stage : latest->stages)
        run.concurrency = std::max(local_games_at_once(hosted_, run),
                                   local_games_at_once(hosted_, stage.tournament.run));
      pool_.set_machines(run.machines, local_games_at_once(hosted_, run));
      contest_ = std::move(latest);
    }
    std::ranges::for_each(pool_.log().take_warnings(), hosted_.log);
    write_statuses();
    hosted_.set_trouble("the list of machines", "");
  } catch (const std::exception& error) {
    hosted_.set_trouble("the list of machines", error.what());
  }

 private:
  /// Not into the database, where each change would wake the other threads.
  void write_statuses() {
    std::vector<MachineStatus> statuses = pool_.log().statuses();
    for (MachineStatus& status : statuses) status.pace = std::round(status.pace * 600) / 600;
    std::string bytes = encode_statuses(statuses);
    if (bytes == written_ || hosted_.is_short_of_disk()) return;
    const std::string path = machines_file_of(hosted_.database_path);
    write_file(path + ".new", bytes);
    fs::rename(path + ".new", path);
    written_ = std::move(bytes);
  }

  Hosted& hosted_;
  Pool& pool_;
  std::shared_ptr<const HostedContest> contest_;
  std::string written_;
};

}  // namespace

void play_hosted_games(Hosted& hosted, const Database& database, const std::stop_token& stop) {
  Pool pool(hosted.game_cores, static_cast<int>(hosted.game_cores.size()), hosted.core_turns());
  MachineFollower machines(hosted, pool);
  machines.step();
  const std::array connections{Database::open_to_write(hosted.database_path),
                               Database::open_to_write(hosted.database_path)};
  const std::jthread ladder([&] { play_part(hosted, pool, make_ladder_play, database, stop); });
  const std::jthread stages(
      [&] { play_part(hosted, pool, make_stage_play, *connections[0], stop); });
  const std::jthread challenges(
      [&] { play_part(hosted, pool, make_challenge_play, *connections[1], stop); });
  for (; !stop.stop_requested(); rest(std::chrono::milliseconds(500), stop)) machines.step();
}

std::vector<MachineStatus> host_machines(const std::string& database_path) {
  if (!is_running(database_path, "a host")) return {};
  std::ostringstream bytes;
  bytes << std::ifstream(machines_file_of(database_path), std::ios::binary).rdbuf();
  return decode_statuses(bytes.str());
}

}  // namespace congkak::arena
