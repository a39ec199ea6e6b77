#pragma once

#include <stdexcept>
#include <string>

namespace congkak::arena {

/// Bad arguments or input: exit status 2. Says where, what is wrong and what would be right.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The work could not be done: exit status 1. Never scored against a bot.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The user asked to stop: exit status 130.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted") {}
};

/// `what`, then the cause that `errno` names.
std::string with_errno(const std::string& what);

}  // namespace congkak::arena
