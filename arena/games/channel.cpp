#include "arena/games/channel.hpp"

#include <sys/ioctl.h>

#include <array>
#include <cerrno>
#include <optional>

#include "arena/common/errors.hpp"

namespace congkak::arena {
namespace {

using Speaker = Recorder::Speaker;
using Chunk = std::array<char, 16384>;

/// An empty view if no bytes are waiting; nullopt at the end of the stream.
std::optional<std::string_view> read_chunk(int fd, Chunk& chunk) {
  const auto count = ::read(fd, chunk.data(), chunk.size());
  if (count == 0) return std::nullopt;
  if (count > 0) return std::string_view(chunk.data(), static_cast<std::size_t>(count));
  if (errno != EAGAIN && errno != EINTR) throw Failure(with_errno("cannot read from a bot"));
  return std::string_view();
}

template <typename Read>
void read_waiting_bytes(int fd, Read read) {
  int waiting = 0;
  ::ioctl(fd, FIONREAD, &waiting);
  while (waiting > 0) {
    const std::size_t count = read();
    if (count == 0) return;
    waiting -= static_cast<int>(count);
  }
}

}  // namespace

Channel::Channel(const Launch& launch, Poller& poller, Listener& listener, Recorder* recorder)
    : child_(launch),
      poller_(poller),
      listener_(listener),
      recorder_(recorder),
      on_output_([this] { read_output(); }),
      on_errors_([this] { read_errors(); }),
      on_room_([this] { write_unread(); }),
      on_ended_([this] {
        poller_.forget(child_.ended_fd());
        ended_ = true;
        read_what_waits();  // an answer may have come just before the end
        if (listening_) listener_.on_closed();
        ignore_output();
      }) {
  try {
    poller_.watch(child_.output_fd(), on_output_);
    poller_.watch(child_.error_fd(), on_errors_);
    poller_.watch(child_.ended_fd(), on_ended_);
  } catch (...) {
    forget_pipes();
    throw;
  }
}

Channel::~Channel() { forget_pipes(); }

void Channel::forget_pipes() {
  // Closing is not enough: another court's child may hold a copy between fork and exec.
  for (const int fd : {child_.output_fd(), child_.error_fd(), child_.ended_fd()})
    poller_.forget(fd);
  if (std::exchange(awaits_room_, false)) poller_.forget(child_.input_fd());
}

void Channel::send() {
  if (outbox_.size() == unread_) return;
  if (recorder_ != nullptr)
    recorder_->add(Speaker::arena, std::string_view(outbox_).substr(unread_));
  unread_ = outbox_.size();
  write_unread();
}

void Channel::write_unread() {
  if (input_open_ && unread_ > 0) {
    const auto written = ::write(child_.input_fd(), outbox_.data(), unread_);
    if (written > 0) {
      outbox_.erase(0, static_cast<std::size_t>(written));
      unread_ -= static_cast<std::size_t>(written);
    } else if (errno == EPIPE) {
      input_open_ = false;
    } else if (errno != EAGAIN && errno != EINTR) {
      throw Failure(with_errno("cannot write to a bot"));
    }
  }
  const bool needs_room = input_open_ && unread_ > 0;
  if (needs_room == awaits_room_) return;
  awaits_room_ = needs_room;
  needs_room ? poller_.watch_for_room(child_.input_fd(), on_room_)
             : poller_.forget(child_.input_fd());
}

void Channel::close_input() {
  input_open_ = false;
  write_unread();
  child_.close_input();
}

void Channel::read_what_waits() {
  read_waiting_bytes(child_.output_fd(), [this] { return read_output(); });
  read_waiting_bytes(child_.error_fd(), [this] { return read_errors(); });
}

std::size_t Channel::read_output() {
  if (!listening_) return 0;
  Chunk chunk;
  const auto bytes = read_chunk(child_.output_fd(), chunk);
  if (!bytes) {
    listener_.on_closed();
    ignore_output();
    return 0;
  }
  looked_at_ = Clock::now();
  split_lines(*bytes);
  return bytes->size();
}

void Channel::split_lines(std::string_view bytes) {
  while (!bytes.empty() && listening_) {
    const auto newline = bytes.find('\n');
    std::string_view line = bytes.substr(0, newline);
    const std::size_t taken = newline == std::string_view::npos ? bytes.size() : newline + 1;
    bytes.remove_prefix(taken);
    const bool over_budget = taken > budget_;
    budget_ -= std::min(taken, budget_);
    if (newline == std::string_view::npos || !partial_.empty()) line = partial_.append(line);
    if (line.size() > kLongestLine + (line.ends_with('\r') ? 1 : 0)) {
      flood("printed a line above 64 KiB");
    } else if (over_budget) {
      flood("printed more than 4 MiB for one request; standard error has no such limit");
    } else if (newline != std::string_view::npos) {
      if (recorder_ != nullptr) recorder_->add(Speaker::bot, line);
      listener_.on_line(line);
      partial_.clear();
    }
  }
}

void Channel::flood(std::string what) {
  listener_.on_flood(std::move(what));
  ignore_output();
}

void Channel::ignore_output() {
  if (std::exchange(listening_, false)) poller_.forget(child_.output_fd());
}

void Channel::listen_again() {
  if (!std::exchange(listening_, true)) poller_.watch(child_.output_fd(), on_output_);
}

std::size_t Channel::read_errors() {
  Chunk chunk;
  const auto bytes = read_chunk(child_.error_fd(), chunk);
  if (!bytes) poller_.forget(child_.error_fd());
  if (!bytes || bytes->empty()) return 0;
  if (recorder_ != nullptr) recorder_->add(Speaker::bot_errors, *bytes);
  keep(*bytes);
  got_errors_ = true;
  return bytes->size();
}

void Channel::keep(std::string_view text) {
  tail_ += text;
  if (tail_.size() > 2 * kTailBytes) tail_.erase(0, tail_.size() - kTailBytes);
}

std::string Channel::tail() const {
  return tail_.substr(tail_.size() - std::min(tail_.size(), kTailBytes));
}

Ending Channel::stop() {
  ignore_output();
  forget_pipes();
  input_open_ = false;
  Ending ending = child_.stop();
  if (!partial_.empty()) {
    constexpr std::size_t kShown = 500;
    const std::string start = std::exchange(partial_, "").substr(0, kShown);
    keep(start + '\n');
    if (recorder_ != nullptr) recorder_->add(Speaker::remark, "without a newline: " + start);
  }
  read_waiting_bytes(child_.error_fd(), [this] { return read_errors(); });
  ended_ = true;
  return ending;
}

}  // namespace congkak::arena
