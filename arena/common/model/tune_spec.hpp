#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "arena/common/model/tournament_spec.hpp"

namespace congkak::arena {

inline constexpr std::int64_t kDefaultTunePairs = 5000;
inline constexpr std::int64_t kMostTunePairs = 10'000'000;

/// An option of the bot whose best value is sought.
struct TuneParameter {
  std::string name;
  double start = 0;
  double min = 0;
  double max = 0;
  bool integer = false;
  double c_end = 0;      ///< How far each side plays from the value, in the last pair.
  double r_end = 0.002;  ///< The share of c_end by which a win then moves the value.

  bool operator==(const TuneParameter&) const = default;
};

/// A tune as its file describes it. Its `format` is that of the test at the end, and there is no
/// test without `format.sprt`.
struct TuneSpec : RunSpec {
  BotSpec bot;  ///< With the options that are not tuned.
  std::vector<TuneParameter> parameters;
  std::int64_t pairs = kDefaultTunePairs;
};

/// The name of the tournament that tests a tune's values against those that it began with.
inline std::string test_name_of(const std::string& tune) { return tune + "/test"; }

}  // namespace congkak::arena
