#include "arena/contest/hosting/hosted.hpp"

#include <condition_variable>
#include <fstream>
#include <utility>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/common/free_space.hpp"
#include "arena/common/unicode.hpp"
#include "arena/games/cores.hpp"
#include "arena/processes/sandbox/sandbox.hpp"
#include "arena/store/run_lock.hpp"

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

std::string troubles_file_of(const std::string& database_path) {
  return work_folder_of(database_path) + "/troubles.log";
}

std::vector<std::string> in_sentences(const std::map<std::string, std::string>& troubles) {
  std::vector<std::string> all;
  for (const auto& [part, text] : troubles) {
    if (!text.empty()) all.push_back(std::string(part).append(" is held up: ").append(text));
  }
  return all;
}

}  // namespace

Hosted::Hosted(ContestSpec spec, std::string database, Log on_news)
    : database_path(std::move(database)),
      work_folder(work_folder_of(database_path)),
      log(std::move(on_news)) {
  set_contest(prepared(std::move(spec)));
  std::vector<int> cores = allowed_cores();
  cores.resize(static_cast<std::size_t>(usable_core_count()));
  const auto first_for_games = cores.begin() + std::max<std::ptrdiff_t>(1, std::ssize(cores) / 4);
  service_cores.assign(cores.begin(), first_for_games);
  game_cores.assign(cores.size() == 1 ? cores.begin() : first_for_games, cores.end());
}

std::shared_ptr<const HostedContest> Hosted::contest() const {
  const std::lock_guard lock(contest_mutex_);
  return contest_;
}

void Hosted::set_contest(HostedContest contest) {
  const std::lock_guard lock(contest_mutex_);
  contest_ = std::make_shared<const HostedContest>(std::move(contest));
}

HostedContest Hosted::prepared(ContestSpec spec) const {
  const std::string& about = spec.hosting.about;
  std::string text = about.empty() ? "" : decode_text(read_file(about, 1 << 20));
  return {made_strict(std::move(spec), work_folder), std::move(text)};
}

std::unique_lock<TurnLock> Hosted::take_shared_core() {
  return core_turns() != nullptr ? std::unique_lock(core_turns_) : std::unique_lock<TurnLock>();
}

bool Hosted::is_short_of_disk(std::int64_t more) const {
  return free_bytes(work_folder) < kLeastFreeBytes + more;
}

void Hosted::set_trouble(const std::string& part, const std::string& text) {
  const std::lock_guard lock(trouble_mutex_);
  if (std::exchange(troubles_[part], text) == text) return;
  log(text.empty() ? part + " goes on" : part + " is held up: " + text);
  // It is not in the database, because the trouble may be that nothing can be written there.
  const std::string path = troubles_file_of(database_path), draft = path + ".new";
  std::ofstream file(draft);
  for (const std::string& trouble : in_sentences(troubles_)) file << trouble << '\0';
  file.close();
  std::error_code ignored;
  fs::rename(draft, path, ignored);
}

std::vector<std::string> Hosted::troubles() {
  const std::lock_guard lock(trouble_mutex_);
  return in_sentences(troubles_);
}

std::string work_folder_of(const std::string& database_path) {
  return fs::weakly_canonical(fs::absolute(database_path)).string() + "-host";
}

std::vector<std::string> host_troubles(const std::string& database_path) {
  std::vector<std::string> troubles;
  if (!is_running(database_path, "a host")) return troubles;
  std::ifstream file(troubles_file_of(database_path));
  for (std::string trouble; std::getline(file, trouble, '\0');) troubles.push_back(trouble);
  return troubles;
}

void clear_host_troubles(const std::string& database_path) {
  fs::remove(troubles_file_of(database_path));
}

void rest(std::chrono::milliseconds time, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
}

}  // namespace congkak::arena
