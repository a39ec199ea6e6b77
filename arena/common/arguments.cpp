#include "arena/common/arguments.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/words.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

void Arguments::set(const std::string& name, std::vector<std::string> values) {
  values_[name] = std::move(values);
}

bool Arguments::has(const std::string& name) const { return values_.contains(name); }

std::optional<std::string> Arguments::text(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  return (*this)[name];
}

const std::string& Arguments::operator[](const std::string& name) const {
  return values_.at(name).at(0);
}

std::vector<std::string> Arguments::all(const std::string& name) const {
  return has(name) ? values_.at(name) : std::vector<std::string>{};
}

std::optional<std::int64_t> Arguments::integer(const std::string& name, std::int64_t least,
                                               std::int64_t most) const {
  if (!has(name)) return std::nullopt;
  const auto number = parse_number<std::int64_t>(trim((*this)[name]));
  if (!number || *number < least || *number > most) {
    const std::string range = most == INT64_MAX
                                  ? fmt::format("of at least {}", least)
                                  : fmt::format("from {} to {}", least, with_commas(most));
    throw InputError(
        fmt::format("{} must be a whole number {}, not {}", name, range, in_quotes((*this)[name])));
  }
  return number;
}

std::optional<double> Arguments::real(const std::string& name, double least, double most) const {
  if (!has(name)) return std::nullopt;
  const auto number = parse_number<double>(trim((*this)[name]));
  if (!number || !(*number >= least && *number <= most)) {
    throw InputError(fmt::format("{} must be a number from {} to {}, not {}", name, least, most,
                                 in_quotes((*this)[name])));
  }
  return number;
}

std::optional<int> Arguments::one_of(const std::string& name,
                                     const std::vector<std::string>& words) const {
  if (!has(name)) return std::nullopt;
  const auto found = std::ranges::find(words, lowercase((*this)[name]));
  if (found == words.end()) {
    throw InputError(fmt::format("{} cannot be {}; the choices are {}", name,
                                 in_quotes((*this)[name]), listed(words)));
  }
  return static_cast<int>(found - words.begin());
}

}  // namespace congkak::arena
