#include "bench/arena/measure.hpp"

#include <fcntl.h>
#include <sys/wait.h>

#include <array>
#include <chrono>
#include <csignal>
#include <fstream>
#include <thread>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/games/cores.hpp"
#include "arena/store/database.hpp"
#include "engine/rules/random.hpp"

namespace congkak::arena {
namespace {

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Each bot is the child of a warden, which is the child of one of the arena's threads.
void sample(int pid, Measured& measured) {
  const fs::path process = "/proc/" + std::to_string(pid);
  std::ifstream status(process / "status");
  for (std::string key; status >> key;) {
    if (key == "VmHWM:") status >> measured.peak_kib;
  }
  int wardens = 0;
  std::error_code gone;
  for (fs::directory_iterator thread(process / "task", gone), end; thread != end;
       thread.increment(gone)) {
    std::ifstream children(thread->path() / "children");
    for (int child = 0; children >> child;) ++wardens;
  }
  measured.most_processes = std::max(measured.most_processes, wardens);
}

int start_congkak(const std::string& folder, const std::vector<int>& cores) {
  const int pid = fork();
  if (pid < 0) throw Failure(with_errno("cannot fork"));
  if (pid > 0) return pid;
  keep_this_thread_on(cores);
  const int log = ::open((folder + "/log").c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666);
  if (log < 0 || chdir(folder.c_str()) != 0) _exit(126);
  dup2(log, STDOUT_FILENO);
  dup2(log, STDERR_FILENO);
  execl(CONGKAK_PROGRAM, "congkak", "run", "bench.yaml", nullptr);
  _exit(127);
}

/// A child that sends each byte back.
class Echo {
 public:
  Echo() {
    if (pipe(there_.data()) != 0 || pipe(back_.data()) != 0) throw Failure(with_errno("no pipe"));
    pid_ = fork();
    if (pid_ < 0) throw Failure(with_errno("cannot fork"));
    if (pid_ > 0) return;
    close(there_[1]);
    for (char byte = 0; read(there_[0], &byte, 1) == 1 && write(back_[1], &byte, 1) == 1;) {
    }
    _exit(0);
  }
  ~Echo() {
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
    for (const int fd : {there_[0], there_[1], back_[0], back_[1]}) close(fd);
  }
  Echo(const Echo&) = delete;
  Echo& operator=(const Echo&) = delete;

  void round_trip() const {
    char byte = 0;
    if (write(there_[1], &byte, 1) != 1 || read(back_[0], &byte, 1) != 1) throw Failure("no echo");
  }

 private:
  std::array<int, 2> there_{};
  std::array<int, 2> back_{};
  int pid_ = 0;
};

}  // namespace

double bare_round_trips(int core, int partners) {
  constexpr int kTrips = 100'000;
  const std::vector<int> before = allowed_cores();
  keep_this_thread_on({core});
  const std::vector<Echo> echoes(static_cast<std::size_t>(partners));
  Random random;
  const auto start = std::chrono::steady_clock::now();
  for (int trip = 0; trip < kTrips; ++trip) echoes[random.below(partners)].round_trip();
  const double seconds = seconds_since(start);
  keep_this_thread_on(before);
  return kTrips / seconds;
}

Measured measure(const std::string& folder, const Workload& workload) {
  fs::remove_all(folder);
  std::string config =
      workload.settings + "\ndatabase: bench.db\nsandbox: auto\nfreeze: false\nbots:\n";
  for (int bot = 0; bot < workload.bots; ++bot) {
    config += fmt::format("  - {{name: bot{}, command: congkak-bot-random}}\n", bot);
  }
  write_file(folder + "/bench.yaml", config);

  Measured measured;
  const auto start = std::chrono::steady_clock::now();
  const int pid = start_congkak(folder, workload.cores);
  int status = 0;
  while (waitpid(pid, &status, workload.watch ? WNOHANG : 0) == 0) {
    sample(pid, measured);
    if (workload.stop_after > 0 && seconds_since(start) > workload.stop_after) kill(pid, SIGINT);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  measured.seconds = seconds_since(start);
  if (!WIFEXITED(status) || WEXITSTATUS(status) != (workload.stop_after > 0 ? 130 : 0)) {
    throw Failure(read_file(folder + "/log", 1 << 20));
  }

  const auto database = Database::open_to_read(folder + "/bench.db");
  if (database->number("SELECT count(*) FROM fault") != 0) throw Failure("a bot had a fault");
  measured.games = database->number("SELECT count(*) FROM game").value();
  measured.choices = database->number("SELECT sum(length(times)) / 2 FROM game_log").value();
  measured.database_bytes = static_cast<std::int64_t>(fs::file_size(database->path()));
  return measured;
}

}  // namespace congkak::arena
