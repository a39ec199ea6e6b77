#include "arena/check/conversation.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

#include "arena/base/errors.hpp"
#include "arena/base/signals.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

constexpr std::size_t kLongestLine = std::size_t{64} << 10;
constexpr std::size_t kMostRequestBytes = std::size_t{4} << 20;
constexpr std::size_t kErrorTailBytes = 4096;
constexpr std::size_t kRecordedLineBytes = 300;
constexpr std::size_t kRecordedLinesPerRequest = 40;

/// What waits in a non-blocking pipe. At its end, `open` becomes false.
std::string read_waiting(int fd, bool& open) {
  if (!open) return "";
  std::array<char, 65536> chunk;
  const auto count = ::read(fd, chunk.data(), chunk.size());
  if (count > 0) return {chunk.data(), static_cast<std::size_t>(count)};
  open = count < 0 && (errno == EAGAIN || errno == EINTR);
  return "";
}

}  // namespace

Conversation::Conversation(const Launch& launch, std::vector<Utterance>& exchange)
    : child_(launch), exchange_(exchange), request_start_(exchange.size()) {}

void Conversation::say(std::string_view line) {
  record(Utterance::From::arena, trim(line));
  // All that a check says fits in a pipe many times over, so only a closed pipe refuses it.
  const std::string text = std::string(trim(line)) + "\n";
  if (::write(child_.input_fd(), text.data(), text.size()) < 0) {
    record(Utterance::From::note, "(the bot's input is closed)");
  }
}

void Conversation::close_input() {
  record(Utterance::From::note, "(the arena closes the bot's input)");
  child_.close_input();
}

void Conversation::begin_request() {
  request_bytes_ = 0;
  request_start_ = exchange_.size();
}

Conversation::Heard Conversation::listen(Clock::time_point deadline) {
  while (true) {
    if (interrupted()) throw Interrupted();
    if (std::min(unfinished().find('\n'), unfinished().size()) > kLongestLine ||
        request_bytes_ > kMostRequestBytes) {
      return Heard::flood;
    }
    if (take_line()) return Heard::line;
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    read_errors();
    // Past the deadline, output ends with a pause or as a flood.
    if (read_output()) continue;
    if (ended_) return Heard::ended;
    if (left <= 0) return output_open_ ? Heard::silence : Heard::closed;
    std::array<pollfd, 3> watched{{{child_.ended_fd(), POLLIN, 0},
                                   {output_open_ ? child_.output_fd() : -1, POLLIN, 0},
                                   {errors_open_ ? child_.error_fd() : -1, POLLIN, 0}}};
    constexpr std::int64_t kLongestNapMs = 100;
    ::poll(watched.data(), watched.size(), static_cast<int>(std::min(left, kLongestNapMs)));
    ended_ = watched[0].revents != 0;
  }
}

Ending Conversation::stop() {
  Ending ending = child_.stop();
  // Bounded, in case a process that escaped an unconfined bot still writes.
  for (int chunks = 0; chunks < 32 && read_errors();) ++chunks;
  if (!error_line_.empty()) record(Utterance::From::bot_stderr, std::exchange(error_line_, ""));
  if (!unfinished().empty() && unfinished().find('\n') == std::string_view::npos) {
    record(Utterance::From::bot, unfinished());
    record(Utterance::From::note, "(no newline follows)");
    taken_ = output_.size();
  }
  return ending;
}

bool Conversation::take_line() {
  const auto end = unfinished().find('\n');
  if (end == std::string_view::npos) return false;
  line_ = unfinished().substr(0, end);
  taken_ += end + 1;
  if (line_.ends_with('\r')) line_.pop_back();
  record(Utterance::From::bot, line_);
  return true;
}

bool Conversation::read_output() {
  const std::string chunk = read_waiting(child_.output_fd(), output_open_);
  output_.erase(0, std::exchange(taken_, 0));
  output_ += chunk;
  request_bytes_ += chunk.size();
  return !chunk.empty();
}

bool Conversation::read_errors() {
  const std::string chunk = read_waiting(child_.error_fd(), errors_open_);
  errors_ += chunk;
  if (errors_.size() > kErrorTailBytes) errors_.erase(0, errors_.size() - kErrorTailBytes);
  for (const char letter : chunk) {
    if (letter == '\n') {
      record(Utterance::From::bot_stderr, std::exchange(error_line_, ""));
    } else if (error_line_.size() <= kRecordedLineBytes) {
      error_line_ += letter;
    }
  }
  return !chunk.empty();
}

/// Of many lines, the first and the last are kept.
void Conversation::record(Utterance::From from, std::string_view text) {
  if (exchange_.size() >= request_start_ + kRecordedLinesPerRequest) {
    const auto gap = exchange_.end() - kRecordedLinesPerRequest / 2;
    *gap = {Utterance::From::note, "(lines are left out here)"};
    exchange_.erase(gap + 1);
  }
  const std::string_view cut = text.size() > kRecordedLineBytes ? "..." : "";
  exchange_.push_back({from, std::string(text.substr(0, kRecordedLineBytes)).append(cut)});
}

}  // namespace congkak::arena
