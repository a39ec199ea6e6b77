#include "arena/machines/worker/work.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <fmt/format.h>

#include "arena/common/build.hpp"
#include "arena/common/errors.hpp"
#include "arena/machines/message_pipe.hpp"
#include "arena/machines/pool.hpp"
#include "arena/machines/worker/inbox.hpp"

namespace congkak::arena {
namespace {

using namespace std::chrono_literals;

/// All that a worker has once the arena has welcomed it.
class Worker {
 public:
  Worker(const message::Welcome& welcome, std::function<int()> times_signalled)
      : cores_(welcome.cores),
        times_signalled_(std::move(times_signalled)),
        shelf_(welcome.folder, outbox_) {
    pool_.set_machines({MachineSpec{}}, cores_);
  }

  void on(message::Ping& ping) { outbox_.add(ping); }
  void on(message::OpenRun& run) {
    const int number = run.run;
    runs_[number] = std::make_unique<Run>(*this, std::move(run));
  }
  void on(message::NewBot& bot) {
    const int run = bot.run;
    runs_.at(run)->inbox.add(std::move(bot));
  }
  void on(message::PlayPair& pair) {
    const int run = pair.run;
    runs_.at(run)->inbox.add(std::move(pair));
  }
  void on(message::PlayAnyway& bot) { runs_.at(bot.run)->inbox.play_anyway(bot.bot); }
  void on(message::CloseRun& run) { runs_.erase(run.run); }
  void on(message::FilesSent& files) { shelf_.complete(files.hash); }
  void on(message::FilePart& part) {
    shelf_.add(part);
    // On a slow link, the arena's own pings wait behind the files.
    outbox_.add(message::Ping{});
  }

  /// Returns whether it has games.
  bool send_due(MessagePipe& pipe) {
    bool has_games = false;
    for (const auto& [number, run] : runs_) has_games = run->inbox.send_due() || has_games;
    for (const Message& one : outbox_.take()) pipe.send(one);
    return has_games;
  }

 private:
  struct Run {
    Run(Worker& worker, message::OpenRun order)
        : inbox(std::move(order), worker.cores_, worker.shelf_, worker.outbox_,
                worker.times_signalled_),
          stay(worker.pool_, inbox, inbox.terms()) {}
    ~Run() { inbox.interrupt(); }
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;

    Inbox inbox;
    Pool::Stay stay;
  };

  int cores_;
  std::function<int()> times_signalled_;
  Outbox outbox_;
  Shelf shelf_;
  Pool pool_;
  std::map<int, std::unique_ptr<Run>> runs_;
};

}  // namespace

void work_for_arena(const std::function<int()>& times_signalled, const std::stop_token& stop) {
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO})
    ::fcntl(fd, F_SETFL, ::fcntl(fd, F_GETFL) | O_NONBLOCK);
  MessagePipe pipe(STDIN_FILENO, STDOUT_FILENO);
  // The first newline ends a shell's greeting that lacks one.
  pipe.send_text(fmt::format("\n{}{}\n", kWorkerGreeting, build_version()));
  pipe.send(facts_of_this_machine());

  std::optional<Worker> worker;
  Clock::duration longest_silence = 60s;
  bool has_games = false;
  for (auto heard_at = Clock::now(); !pipe.has_ended();) {
    // Looking 100 times a second costs less than being woken for each of thousands of games.
    if (pipe.exchange(has_games ? 10ms : 250ms)) heard_at = Clock::now();
    if (stop.stop_requested()) throw Failure("the worker was told to end");
    if (Clock::now() - heard_at > longest_silence) throw Failure("the arena has fallen silent");
    while (auto arrived = pipe.receive()) {
      if (const auto* welcome = std::get_if<message::Welcome>(&*arrived);
          welcome != nullptr && !worker) {
        worker.emplace(*welcome, times_signalled);
        longest_silence = 3 * std::chrono::milliseconds(welcome->timeout_ms);
        continue;
      }
      std::visit(
          [&](auto& fields) {
            if constexpr (requires { worker->on(fields); }) {
              if (worker) return worker->on(fields);
            }
            throw Failure("the arena sent a message out of turn");
          },
          *arrived);
    }
    has_games = worker && worker->send_due(pipe);
  }
}

}  // namespace congkak::arena
