#include "tests/support/subprocess.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <thread>

#include "arena/common/errors.hpp"
#include "engine/rules/text.hpp"

namespace congkak::test {

Subprocess::Subprocess(const std::vector<std::string>& command, const RunOptions& options) {
  std::vector<std::string> words{"/usr/bin/env", "--unset=CONGKAK_DB"};
  words.insert(words.end(), options.env.begin(), options.env.end());
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (auto& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const std::string in = streams_.write("in", options.input);
  const std::string out = streams_.write("out", "");
  const std::string err = streams_.write("err", "");
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, in.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY, 0);
  if (!options.dir.empty()) posix_spawn_file_actions_addchdir_np(&actions, options.dir.c_str());

  // A shell starts background jobs, which a test run may be, with SIGINT ignored.
  sigset_t all_signals;
  sigfillset(&all_signals);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &all_signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  const int error = posix_spawn(&pid_, argv.front(), &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw arena::Failure("cannot start " + command.front());
}

Subprocess::~Subprocess() {
  if (status_) return;
  ::kill(-pid_, SIGKILL);
  ::waitpid(pid_, nullptr, 0);
}

void Subprocess::signal(int number) const {
  if (!status_) ::kill(pid_, number);
}

std::string Subprocess::out() const { return contents(streams_ / "out"); }

std::string Subprocess::err() const { return contents(streams_ / "err"); }

Finished Subprocess::wait() {
  if (!status_) {
    int status = 0;
    ::waitpid(pid_, &status, 0);
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return {*status_, out(), err()};
}

Finished run(const std::vector<std::string>& command, const RunOptions& options) {
  return Subprocess(command, options).wait();
}

bool eventually(const std::function<bool()>& condition, std::chrono::minutes patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return true;
}

std::vector<int> processes_marked(const std::string& mark) {
  std::vector<int> pids;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const auto pid = parse_number(entry.path().filename().string());
    if (!pid) continue;
    std::string command_line;
    std::ifstream file(entry.path() / "cmdline");
    for (std::string word; std::getline(file, word, '\0');) command_line += word + ' ';
    if (command_line.find(mark) != std::string::npos) pids.push_back(*pid);
  }
  return pids;
}

}  // namespace congkak::test
