#pragma once

#include <string>

#include "arena/processes/program/locate.hpp"

namespace congkak::arena {

/// The interpreters that run a program on this machine, with a short hash of their version and of
/// Python's installed packages: `/usr/bin/python3 [3fa29c01]`. A binary has `none`.
std::string runtime_of(const LocatedProgram& located);

}  // namespace congkak::arena
