#include "arena/formats/format.hpp"

#include <algorithm>

#include "arena/common/errors.hpp"
#include "arena/formats/sequential_test.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

std::vector<std::string> format_names() {
  std::vector<std::string> names;
  for (const Format& format : all_formats()) {
    if (!format.is_hosted) names.push_back(format.name);
  }
  return names;
}

const Format& format_of(const FormatSpec& spec) {
  static const std::vector<Format> kFormats = all_formats();
  const auto found = std::ranges::find(kFormats, spec.name, &Format::name);
  if (found == kFormats.end())
    throw Failure("this congkak does not know the format " + in_quotes(spec.name));
  return *found;
}

std::unique_ptr<Schedule> make_schedule(const Lineup& lineup) {
  return lineup.format.sprt ? make_sequential_test(lineup)
                            : format_of(lineup.format).schedule(lineup);
}

std::vector<std::optional<int>> places_by(
    const std::vector<std::optional<std::vector<double>>>& merits) {
  auto sorted = merits;
  std::ranges::sort(sorted, std::greater<>());
  std::vector<std::optional<int>> places(merits.size());
  for (std::size_t bot = 0; bot < merits.size(); ++bot) {
    if (!merits[bot]) continue;
    const auto first_equal = std::ranges::lower_bound(sorted, merits[bot], std::greater<>());
    places[bot] = 1 + static_cast<int>(first_equal - sorted.begin());
  }
  return places;
}

}  // namespace congkak::arena
