#include "arena/processes/child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "arena/common/descriptor.hpp"
#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/processes/pipe.hpp"
#include "arena/processes/spawn.hpp"
#include "arena/processes/tree.hpp"
#include "arena/processes/wire.hpp"

namespace congkak::arena {
namespace {

/// How long a program that has closed its output is given to exit by itself.
constexpr int kExitMomentMs = 250;

DescriptorPair make_socket() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw Failure(with_errno("cannot make a socket for a bot's warden"));
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

/// Waits for `events` on `fd`. With no events, it waits for the other end to close.
bool becomes_ready(int fd, short events, int milliseconds) {
  pollfd watched{.fd = fd, .events = events};
  return ::poll(&watched, 1, milliseconds) > 0;
}

}  // namespace

struct Child::Parts {
  Descriptor input;
  Descriptor output;
  Descriptor error;
  Descriptor socket;
  int warden = 0;
  /// The warden leaves the group's leader unreaped until dismissed, so the id cannot be reused.
  int group = 0;
  std::optional<WardenReport> last_report;

  void start_warden(const Launch& launch) {
    DescriptorPair in = make_pipe(true);
    DescriptorPair out = make_pipe(false);
    DescriptorPair err = make_pipe(false);
    DescriptorPair control = make_socket();
    // The argument is only for whoever reads a list of processes.
    warden = spawn(program_folder() / "congkak-warden", {launch.executable},
                   {in.theirs.get(), out.theirs.get(), err.theirs.get(), control.theirs.get()});
    input = std::move(in.ours);
    output = std::move(out.ours);
    error = std::move(err.ours);
    socket = std::move(control.ours);
  }

  void signal(int number) const {
    if (group > 0) ::kill(-group, number);
  }

  void dismiss_warden() {
    if (last_report) return;
    ::shutdown(socket.get(), SHUT_WR);
    last_report = receive_report(socket.get());
    if (!last_report) {
      signal(SIGKILL);
      last_report = {.failure = "congkak-warden was killed, or is from another build of congkak"};
    }
    group = 0;
    while (::waitpid(warden, nullptr, 0) < 0 && errno == EINTR) continue;
  }
};

Child::Child(const Launch& launch) : parts_(std::make_unique<Parts>()) {
  parts_->start_warden(launch);
  send_launch(parts_->socket.get(), launch);
  const auto started = receive_report(parts_->socket.get());
  if (!started || !started->failure.empty()) {
    parts_->dismiss_warden();
    throw Failure(started ? started->failure : parts_->last_report->failure);
  }
  parts_->group = started->pid;
}

Child::~Child() { parts_->dismiss_warden(); }

int Child::input_fd() const { return parts_->input.get(); }
int Child::output_fd() const { return parts_->output.get(); }
int Child::error_fd() const { return parts_->error.get(); }
int Child::ended_fd() const { return parts_->socket.get(); }

void Child::close_input() { parts_->input.close(); }
void Child::suspend() { parts_->signal(SIGSTOP); }
void Child::resume() { parts_->signal(SIGCONT); }

int Child::pid() const { return parts_->group; }

std::vector<TreeMember> Child::tree() const {
  if (parts_->last_report) return {};
  return descendants(parts_->warden, SIZE_MAX);
}

void Child::pin(const std::vector<int>& cores) {
  for (const TreeMember& member : tree()) {
    for (const int thread : member.threads) set_cores(thread, cores, ::getpid());
  }
}

Ending Child::stop() {
  if (!parts_->last_report && becomes_ready(output_fd(), 0, 0)) {
    resume();
    becomes_ready(ended_fd(), POLLIN, kExitMomentMs);
  }
  parts_->dismiss_warden();
  if (!parts_->last_report->failure.empty()) throw Failure(parts_->last_report->failure);
  return parts_->last_report->ending;
}

}  // namespace congkak::arena
