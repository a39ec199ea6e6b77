#pragma once

// Internal to the engine. A bot should include <congkak/rules.hpp>.

#include <array>
#include <cstdint>
#include <cstring>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

#include "engine/rules/state.hpp"

namespace congkak {

/// State::cells as one vector: 16 bytes for up to 7 holes a row, else 32.
template <int kBytes>
struct alignas(kBytes) Cells {
  std::array<std::uint8_t, kBytes> at{};

  static Cells of(const State& state) {
    Cells cells;
    std::memcpy(cells.at.data(), state.cells.data(), kUsed);
    return cells;
  }
  void store(State& state) const { std::memcpy(state.cells.data(), at.data(), kUsed); }

  void add(const Cells& change) {
    using Vector [[gnu::vector_size(kBytes), gnu::may_alias]] = std::uint8_t;
    *reinterpret_cast<Vector*>(this) += *reinterpret_cast<const Vector*>(&change);
  }

  /// Bit N is set if cell N holds seeds.
  unsigned stocked() const {
    unsigned empty = 0;
#if defined(__SSE2__)
    for (int first = 0; first < kBytes; first += 16) {
      const __m128i part = _mm_load_si128(reinterpret_cast<const __m128i*>(&at[first]));
      const int bits = _mm_movemask_epi8(_mm_cmpeq_epi8(part, _mm_setzero_si128()));
      empty |= static_cast<unsigned>(bits) << first;
    }
#else
    for (std::size_t cell = 0; cell < kUsed; ++cell) empty |= unsigned{at[cell] == 0} << cell;
#endif
    return ~empty & ((1U << kUsed) - 1);
  }

 private:
  static constexpr std::size_t kUsed = kBytes == 16 ? 16 : sizeof(State::cells);
};

constexpr bool fits_one_vector(const Rules& rules) { return rules.holes <= 7; }

}  // namespace congkak
