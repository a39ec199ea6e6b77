#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace congkak::arena {

/// What a bot printed in one game, by the request that it was answering. The first request is 1,
/// and 0 is the time before it.
using Prints = std::map<std::size_t, std::string>;

/// A bot's standard error, and its lines that are no messages, from its transcript
/// (games/transcript.hpp). They are given by the games' ids.
std::map<std::int64_t, Prints> prints_in(std::string_view transcript);

}  // namespace congkak::arena
