#include "arena/processes/spawn.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/process/v2/posix/vfork_launcher.hpp>
#include <boost/process/v2/process.hpp>

#include "arena/common/errors.hpp"

namespace congkak::arena {
namespace {

namespace bp = boost::process::v2;

/// Runs between vfork and exec, in the arena's own memory, so it makes only system calls.
struct ChildSetup {
  std::array<int, 4> descriptors;  ///< A tool has no fourth, and -1 in its place.
  const char* tool_dir = nullptr;  ///< Null unless it is a tool.

  template <typename... Ignored>
  bp::error_code on_exec_setup(Ignored&&...) const {
    ::setsid();
    // Move the descriptors above 3 first: one may have the number that another is to get.
    std::array<int, 4> copies = descriptors;
    for (int& fd : copies) fd = fd > 3 || fd < 0 ? fd : ::fcntl(fd, F_DUPFD_CLOEXEC, 4);
    int number = 0;
    for (const int fd : copies) {
      if (fd >= 0 && ::dup2(fd, number++) < 0) return {errno, bp::system_category()};
    }
    if (tool_dir == nullptr) return {};
    if (::chdir(tool_dir) != 0) return {errno, bp::system_category()};
    ::prctl(PR_SET_PDEATHSIG, SIGTERM);
    for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
    sigset_t none;
    ::sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    return {};
  }

  /// Boost would call exit(), and so run the arena's exit handlers.
  template <typename... Ignored>
  void on_exec_error(Ignored&&...) const {
    ::_exit(127);
  }
};

/// Keeps the arena's signal handlers from running in the child.
class SignalsBlocked {
 public:
  SignalsBlocked() {
    sigset_t all;
    ::sigfillset(&all);
    ::pthread_sigmask(SIG_SETMASK, &all, &before_);
  }
  ~SignalsBlocked() { ::pthread_sigmask(SIG_SETMASK, &before_, nullptr); }
  SignalsBlocked(const SignalsBlocked&) = delete;
  SignalsBlocked& operator=(const SignalsBlocked&) = delete;

 private:
  sigset_t before_{};
};

int spawn_with(const std::string& executable, const std::vector<std::string>& arguments,
               const ChildSetup& setup) {
  const std::array<const char*, 1> no_environment{};
  // Unlike fork, vfork takes no longer for a large arena with many threads.
  bp::posix::vfork_launcher launcher;
  launcher.env = setup.tool_dir == nullptr ? no_environment.data() : environ;
  launcher.fd_whitelist = {0, 1, 2};
  if (setup.descriptors[3] >= 0) launcher.fd_whitelist.push_back(3);
  const SignalsBlocked blocked;
  bp::error_code error;
  try {
    // A new context has no services yet, whose fork handlers would run in the shared memory.
    boost::asio::io_context context;
    auto process =
        launcher(context.get_executor(), error, bp::filesystem::path(executable), arguments, setup);
    if (!error) return process.detach().id();
  } catch (const bp::system_error& thrown) {
    error = thrown.code();
  }
  if (launcher.pid > 0) {
    ::kill(launcher.pid, SIGKILL);
    ::waitpid(launcher.pid, nullptr, 0);
  }
  throw Failure("cannot start " + executable + ": " + error.message());
}

}  // namespace

int spawn(const std::string& executable, const std::vector<std::string>& arguments,
          const std::array<int, 4>& descriptors) {
  return spawn_with(executable, arguments, {descriptors});
}

int spawn_tool(const std::string& executable, const std::vector<std::string>& arguments,
               const std::string& dir, const std::array<int, 3>& streams) {
  return spawn_with(executable, arguments, {{streams[0], streams[1], streams[2], -1}, dir.c_str()});
}

}  // namespace congkak::arena
