#pragma once

#include <exception>
#include <mutex>
#include <utility>

#include "arena/machines/messages.hpp"

namespace congkak::arena {

/// The messages that a worker's threads have for the arena, until its main thread sends them.
class Outbox {
 public:
  void add(Message message) {
    const std::lock_guard lock(mutex_);
    messages_.push_back(std::move(message));
  }
  /// The worker cannot go on. The next take() throws this.
  void fail(std::exception_ptr error) {
    const std::lock_guard lock(mutex_);
    if (!error_) error_ = std::move(error);
  }
  std::vector<Message> take() {
    const std::lock_guard lock(mutex_);
    if (error_) std::rethrow_exception(error_);
    return std::exchange(messages_, {});
  }

 private:
  std::mutex mutex_;
  std::vector<Message> messages_;
  std::exception_ptr error_;
};

}  // namespace congkak::arena
