#include "arena/ratings/evidence.hpp"

#include <algorithm>
#include <numeric>

namespace congkak::arena {

std::int64_t Evidence::pair_count() const {
  return std::accumulate(pairs.begin(), pairs.end(), std::int64_t{0});
}

std::int64_t Evidence::units() const {
  return std::accumulate(singles.begin(), singles.end(), pair_count());
}

std::int64_t Evidence::games() const { return units() + pair_count(); }

double Evidence::points() const {
  double halves = 0;
  for (int i = 1; i < 5; ++i) halves += static_cast<double>(pairs[i]) * i;
  for (int i = 1; i < 3; ++i) halves += static_cast<double>(singles[i]) * i;
  return halves / 2;
}

double Evidence::squared_residuals(double score) const {
  const auto square = [](double x) { return x * x; };
  double sum = 0;
  for (int i = 0; i < 5; ++i) sum += pairs[i] * square(i / 2.0 - 2 * score);
  for (int i = 0; i < 3; ++i) sum += singles[i] * square(i / 2.0 - score);
  return sum;
}

Evidence Evidence::flipped() const {
  Evidence other = *this;
  std::ranges::reverse(other.pairs);
  std::ranges::reverse(other.singles);
  return other;
}

void Evidence::add(const Evidence& other, int times) {
  for (int i = 0; i < 5; ++i) pairs[i] += times * other.pairs[i];
  for (int i = 0; i < 3; ++i) singles[i] += times * other.singles[i];
}

}  // namespace congkak::arena
