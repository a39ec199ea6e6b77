#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace congkak {

enum class Seat : std::uint8_t { south, north };

inline constexpr std::array<Seat, 2> kSeats{Seat::south, Seat::north};

constexpr Seat opponent(Seat seat) { return static_cast<Seat>(static_cast<int>(seat) ^ 1); }

constexpr std::string_view to_string(Seat seat) { return seat == Seat::south ? "south" : "north"; }

/// One value for each seat.
template <typename T>
struct PerSeat {
  T south{};
  T north{};

  constexpr T& operator[](Seat seat) { return seat == Seat::south ? south : north; }
  constexpr const T& operator[](Seat seat) const { return seat == Seat::south ? south : north; }
  bool operator==(const PerSeat&) const = default;
};

}  // namespace congkak
