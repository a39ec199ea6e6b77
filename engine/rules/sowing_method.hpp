#pragma once

// Internal to the engine. A bot should include <congkak/rules.hpp>.

#include <cstdint>
#include <string_view>
#include <vector>

namespace congkak {

/// How perft and the searches play ordinary turns. Every method gives the same boards.
enum class SowingMethod : std::uint8_t {
  one_by_one,  ///< State::play.
  portable,    ///< Many turns together, in the vectors that every processor of the target has.
  avx2,        ///< Like `portable`, but a board of 8 to 10 holes also fits one vector.
};

std::string_view to_string(SowingMethod method);

/// The methods that this processor supports, the fastest last.
std::vector<SowingMethod> sowing_methods();

/// The fastest method, unless a SowingChoice is in scope on this thread.
SowingMethod sowing_method();

/// For tests and benchmarks: overrides sowing_method() on this thread while it is in scope. Objects
/// read the method when they are constructed.
class SowingChoice {
 public:
  explicit SowingChoice(SowingMethod method);
  ~SowingChoice();
  SowingChoice(const SowingChoice&) = delete;
  SowingChoice& operator=(const SowingChoice&) = delete;

 private:
  SowingMethod before_;
};

/// Calls `work`, which is inlined whole and so compiled once for each kind of vector.
template <typename Work>
[[gnu::flatten]] auto with_portable_vectors(Work work) {
  return work();
}

#if defined(__x86_64__)
template <typename Work>
[[gnu::flatten, gnu::target("avx2")]] auto with_avx2(Work work) {
  return work();
}
#endif

template <typename Work>
auto with_vectors([[maybe_unused]] SowingMethod method, Work work) {
#if defined(__x86_64__)
  if (method == SowingMethod::avx2) return with_avx2(work);
#endif
  return with_portable_vectors(work);
}

}  // namespace congkak
