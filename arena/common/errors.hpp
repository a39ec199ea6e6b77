#pragma once

#include <stdexcept>
#include <string>

namespace congkak::arena {

/// Bad arguments or input: exit status 2. Says where, what is wrong and what would be right.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  /// Puts `place` before the message, and keeps the error's type.
  void add_place(const std::string& place) {
    std::runtime_error::operator=(std::runtime_error(place + ": " + what()));
  }
};

/// The work could not be done: exit status 1. Never scored against a bot.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The caller asked for a stop, through a stop token: exit status 130.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted") {}
};

/// `what`, then the cause that `errno` names.
std::string with_errno(const std::string& what);

}  // namespace congkak::arena
