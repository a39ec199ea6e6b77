#include "arena/contest/hosting/hosted.hpp"

#include <condition_variable>
#include <utility>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/common/free_space.hpp"
#include "arena/games/cores.hpp"
#include "arena/processes/sandbox/sandbox.hpp"

namespace congkak::arena {

namespace {

constexpr std::int64_t kLeastFreeBytes = 32 << 20;

ContestSpec made_strict(ContestSpec contest, const std::string& work_folder) {
  const auto confine = [&](TournamentSpec& spec) {
    if (spec.run.sandbox == SandboxMode::off || spec.run.freeze == false)
      throw InputError(
          spec.config.path +
          ": a hosted contest runs strangers' code, so it needs 'sandbox: strict' and 'freeze'");
    spec.run.sandbox = SandboxMode::strict;
    spec.run.secrets.push_back(work_folder);
  };
  confine(contest.ladder.tournament);
  for (Stage& stage : contest.stages) confine(stage.tournament);
  [[maybe_unused]] const Sandbox can_be_had(SandboxMode::strict, true, {});
  return contest;
}

std::string work_folder_of(const std::string& database) {
  return fs::weakly_canonical(fs::absolute(database)).string() + "-host";
}

}  // namespace

Hosted::Hosted(ContestSpec spec, std::string database, Log on_news)
    : contest(made_strict(std::move(spec), work_folder_of(database))),
      database_path(std::move(database)),
      work_folder(work_folder_of(database_path)),
      log(std::move(on_news)) {
  std::vector<int> cores = allowed_cores();
  cores.resize(static_cast<std::size_t>(usable_core_count()));
  const auto first_for_games = cores.begin() + std::max<std::ptrdiff_t>(1, std::ssize(cores) / 4);
  service_cores.assign(cores.begin(), first_for_games);
  game_cores.assign(cores.size() == 1 ? cores.begin() : first_for_games, cores.end());
}

std::unique_lock<std::mutex> Hosted::take_shared_core() {
  return game_cores == service_cores ? std::unique_lock(core_mutex_)
                                     : std::unique_lock<std::mutex>();
}

bool Hosted::is_short_of_disk(std::int64_t more) const {
  return free_bytes(work_folder) < kLeastFreeBytes + more;
}

void Hosted::set_trouble(const std::string& part, const std::string& text) {
  const std::lock_guard lock(trouble_mutex_);
  if (std::exchange(troubles_[part], text) != text)
    log(text.empty() ? part + " goes on" : part + " is held up: " + text);
}

std::vector<std::string> Hosted::troubles() {
  const std::lock_guard lock(trouble_mutex_);
  std::vector<std::string> all;
  for (const auto& [part, text] : troubles_) {
    if (!text.empty()) all.push_back(std::string(part).append(" is held up: ").append(text));
  }
  return all;
}

void rest(std::chrono::milliseconds time, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
}

}  // namespace congkak::arena
