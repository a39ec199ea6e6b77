#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace congkak::arena {

/// An answer's time is stored to three significant digits, as two ASCII characters: the digits,
/// in base 94 from '!', of `900 * e + m - 100` for `m * 10^e` hundredths of a microsecond, with m
/// from 100 to 999. That keeps a game small, and plain SQL can still read it.
inline constexpr std::size_t kCharactersPerTime = 2;

void append_time(std::string& times, std::chrono::microseconds took);
std::chrono::microseconds time_at(std::string_view times, std::size_t index);

}  // namespace congkak::arena
