#pragma once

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

  std::vector<Message> take() {
    const std::lock_guard lock(mutex_);

    return std::exchange(messages_, {});
  }

 private:
  std::mutex mutex_;
  std::vector<Message> messages_;
};

}  // namespace congkak::arena
