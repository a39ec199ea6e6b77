#include "arena/processes/tool.hpp"

#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "arena/common/files.hpp"
#include "arena/common/words.hpp"
#include "arena/processes/pipe.hpp"
#include "arena/processes/program/locate.hpp"
#include "arena/processes/spawn.hpp"

namespace congkak::arena {

Tool::Tool(const std::vector<std::string>& command, const std::string& dir) {
  const std::string& name = command.front();
  const auto executable =
      name.find('/') == std::string::npos ? find_command(name) : (fs::path(dir) / name).string();
  if (!executable) throw Failure(in_quotes(name) + " was not found on PATH");
  DescriptorPair in = make_pipe(true);
  DescriptorPair out = make_pipe(false);
  DescriptorPair err = make_pipe(false);
  pid_ = spawn_tool(*executable, {command.begin() + 1, command.end()}, dir,
                    {in.theirs.get(), out.theirs.get(), err.theirs.get()});
  input_ = std::move(in.ours);
  output_ = std::move(out.ours);
  error_ = std::move(err.ours);
}

bool Tool::exits_within(std::chrono::milliseconds time) const {
  const auto deadline = std::chrono::steady_clock::now() + time;
  while (true) {
    // It is not reaped yet, so that the id of its group cannot be reused.
    siginfo_t ended{};
    if (::waitid(P_PID, static_cast<id_t>(pid_), &ended, WEXITED | WNOHANG | WNOWAIT) != 0 ||
        ended.si_pid != 0)
      return true;
    if (std::chrono::steady_clock::now() >= deadline) return false;
    // A full pipe must not keep it from exiting.
    for (std::array<char, 4096> unread{}; ::read(output_.get(), unread.data(), unread.size()) > 0 &&
                                          std::chrono::steady_clock::now() < deadline;)
      continue;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

std::string Tool::stop(std::chrono::milliseconds patience) {
  if (pid_ == 0) return "";
  input_.close();
  exits_within(patience);
  ::kill(-pid_, SIGTERM);
  ::kill(-pid_, SIGCONT);
  if (!exits_within(std::chrono::seconds(5))) ::kill(-pid_, SIGKILL);
  int status = 0;
  while (::waitpid(pid_, &status, 0) < 0 && errno == EINTR) continue;
  pid_ = 0;
  return WIFEXITED(status) ? "exited with status " + std::to_string(WEXITSTATUS(status))
                           : "was killed by signal " + std::to_string(WTERMSIG(status));
}

}  // namespace congkak::arena
