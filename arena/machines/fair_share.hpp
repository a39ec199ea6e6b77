#pragma once

#include <algorithm>
#include <map>
#include <string>

namespace congkak::arena {

/// Counts the time that each of several rivals has had, so that the one with the least can go next.
/// Nobody saves up time while idle: every count is at least that of the rival who was served last.
class FairShare {
 public:
  double seconds_of(const std::string& rival) const {
    const auto found = seconds_.find(rival);
    return found == seconds_.end() ? least_ : std::max(least_, found->second);
  }
  void serve(const std::string& rival, double expected_seconds) {
    least_ = seconds_of(rival);
    seconds_[rival] = least_ + expected_seconds;
  }
  /// For when the real time is known. It may be less than was expected.
  void correct(const std::string& rival, double seconds) { seconds_[rival] += seconds; }

 private:
  std::map<std::string, double> seconds_;
  double least_ = 0;
};

}  // namespace congkak::arena
