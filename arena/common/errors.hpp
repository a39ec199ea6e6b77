#pragma once

#include <stdexcept>
#include <string>

#include "engine/rules/text.hpp"

namespace congkak::arena {

// Bad arguments or input are the engine's InputError, or its ParseError: exit status 2.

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
