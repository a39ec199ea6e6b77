#include "arena/store/answer_times.hpp"

#include <algorithm>
#include <cstdint>

namespace congkak::arena {
namespace {

constexpr int kTimeBase = 94;
constexpr char kTimeZero = '!';

}  // namespace

void append_time(std::string& times, std::chrono::microseconds took) {
  const std::int64_t hundredths = std::clamp<std::int64_t>(took.count(), 1, 1LL << 40) * 100;
  std::int64_t exponent = 0;
  std::int64_t unit = 1;
  for (; hundredths + unit / 2 >= 1000 * unit; unit *= 10) ++exponent;
  const std::int64_t code = std::min<std::int64_t>(
      900 * exponent + (hundredths + unit / 2) / unit - 100, kTimeBase * kTimeBase - 1);
  times += static_cast<char>(kTimeZero + code / kTimeBase);
  times += static_cast<char>(kTimeZero + code % kTimeBase);
}

std::chrono::microseconds time_at(std::string_view times, std::size_t index) {
  const auto digit = [&](std::size_t place) {
    return std::clamp(times.at(kCharactersPerTime * index + place) - kTimeZero, 0, kTimeBase - 1);
  };
  const int code = digit(0) * kTimeBase + digit(1);
  std::int64_t hundredths = code % 900 + 100;
  for (int exponent = code / 900; exponent > 0; --exponent) hundredths *= 10;
  return std::chrono::microseconds(hundredths / 100);
}

}  // namespace congkak::arena
