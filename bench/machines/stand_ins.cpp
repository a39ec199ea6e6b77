#include "bench/machines/stand_ins.hpp"

#include <fcntl.h>
#include <poll.h>

#include <deque>
#include <fstream>

#include <fmt/format.h>

#include "arena/common/build.hpp"
#include "arena/machines/game_report.hpp"
#include "arena/machines/message_pipe.hpp"
#include "arena/processes/tool.hpp"
#include "engine/rules/random.hpp"

namespace congkak::arena {
namespace {

using namespace std::chrono_literals;

class StandIn {
 public:
  StandIn(std::chrono::milliseconds game_time, const std::string& log) : game_time_(game_time) {
    if (!log.empty()) log_.open(log, std::ios::app);
  }

  void work() {
    pipe_.send_text(fmt::format("{}{}\n", kWorkerGreeting, build_version()));
    pipe_.send(MachineFacts{"stand-in", 1, 1, {}});
    while (!pipe_.has_ended()) {
      const auto next = playing_.empty() ? 1s : playing_.begin()->first - Clock::now();
      pipe_.exchange(
          std::chrono::ceil<std::chrono::milliseconds>(std::max(next, Clock::duration())));
      while (auto arrived = pipe_.receive()) take(*arrived);
      do {
        for (; !playing_.empty() && playing_.begin()->first <= Clock::now();
             playing_.erase(playing_.begin()))
          pipe_.send(playing_.begin()->second);
        for (; !waiting_.empty() && playing_.size() < cores_; waiting_.pop_front())
          begin(waiting_.front());
      } while (!playing_.empty() && playing_.begin()->first <= Clock::now());
    }
  }

 private:
  void take(Message& arrived) {
    if (std::holds_alternative<message::Ping>(arrived)) pipe_.send(arrived);
    if (const auto* welcome = std::get_if<message::Welcome>(&arrived))
      cores_ = static_cast<std::size_t>(welcome->cores);
    if (auto* pair = std::get_if<message::PlayPair>(&arrived)) waiting_.push_back(std::move(*pair));
  }

  void begin(const message::PlayPair& pair) {
    message::PairPlayed played{pair.run};
    const auto start = Clock::now();
    auto end = start;
    for (const message::GameOrder& order : pair.games) {
      Random random(order.seeds.south);
      Referee referee({.key = order.key, .opening = parse_step_line({}, order.opening)});
      while (!referee.over()) {
        PerSeat<std::optional<Reply>> replies;
        for (const Seat seat : kSeats) {
          if (!referee.awaits(seat)) continue;
          const HoleSet holes = referee.request_for(seat).state.legal(seat);
          replies[seat] = Answer{holes[random.below(holes.size())],
                                 std::chrono::microseconds(random.below(100'000))};
        }
        referee.accept(std::move(replies));
      }
      GameRecord game = referee.take_record();
      game.took = game_time_ * (500 + random.below(1000)) / 1000;
      end += game.took;
      played.games.push_back(report_of(std::move(game)));
    }
    const auto seconds = [](Clock::time_point time) {
      return std::chrono::duration<double>(time.time_since_epoch()).count();
    };
    if (log_.is_open())
      log_ << fmt::format("{:.4f} {:.4f}\n", seconds(start), seconds(end)) << std::flush;
    playing_.emplace(end, std::move(played));
  }

  std::chrono::microseconds game_time_;
  std::ofstream log_;
  MessagePipe pipe_{STDIN_FILENO, STDOUT_FILENO};
  std::size_t cores_ = 0;
  std::deque<message::PlayPair> waiting_;
  std::multimap<Clock::time_point, message::PairPlayed> playing_;  ///< By when it ends.
};

/// One way of a slow link.
struct DelayLine {
  int from;
  int to;
  std::deque<std::pair<Clock::time_point, std::string>> held;

  /// Returns false at the end of its input.
  bool pass(std::chrono::milliseconds delay) {
    std::array<char, 65536> chunk;
    const auto count = ::read(from, chunk.data(), chunk.size());
    if (count > 0)
      held.emplace_back(Clock::now() + delay,
                        std::string(chunk.data(), static_cast<std::size_t>(count)));
    while (!held.empty() && held.front().first <= Clock::now()) {
      std::string& bytes = held.front().second;
      const auto written = ::write(to, bytes.data(), bytes.size());
      if (written <= 0) break;
      if (bytes.erase(0, static_cast<std::size_t>(written)).empty()) held.pop_front();
    }
    return count != 0;
  }
};

void never_block_on_standard_streams() {
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO}) ::fcntl(fd, F_SETFL, O_NONBLOCK);
}

}  // namespace

void stand_in_for_worker(std::chrono::milliseconds game_time, const std::string& log) {
  never_block_on_standard_streams();
  StandIn(game_time, log).work();
}

void relay_with_delay(std::chrono::milliseconds delay, const std::vector<std::string>& command) {
  never_block_on_standard_streams();
  Tool tool(command, ".");
  DelayLine there{STDIN_FILENO, tool.input_fd()};
  DelayLine back{tool.output_fd(), STDOUT_FILENO};
  while (there.pass(delay) && back.pass(delay)) {
    std::array<pollfd, 2> watched{
        {{.fd = there.from, .events = POLLIN}, {.fd = back.from, .events = POLLIN}}};
    ::poll(watched.data(), watched.size(), 5);
  }
  tool.stop(1s);
}

}  // namespace congkak::arena
