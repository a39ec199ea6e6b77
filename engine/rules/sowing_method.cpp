#include "engine/rules/sowing_method.hpp"

#include <array>
#include <utility>

namespace congkak {
namespace {

SowingMethod& method_of_this_thread() {
  thread_local SowingMethod method = sowing_methods().back();
  return method;
}

}  // namespace

std::string_view to_string(SowingMethod method) {
  constexpr std::array<std::string_view, 3> kMethodNames{"one by one", "portable", "AVX2"};
  return kMethodNames[static_cast<std::size_t>(method)];
}

std::vector<SowingMethod> sowing_methods() {
  std::vector methods{SowingMethod::one_by_one, SowingMethod::portable};
#if defined(__x86_64__)
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx2")) methods.push_back(SowingMethod::avx2);
#endif
  return methods;
}

SowingMethod sowing_method() { return method_of_this_thread(); }

SowingChoice::SowingChoice(SowingMethod method)
    : before_(std::exchange(method_of_this_thread(), method)) {}

SowingChoice::~SowingChoice() { method_of_this_thread() = before_; }

}  // namespace congkak
