#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/common/model/contest_spec.hpp"
#include "arena/contest/courses/download.hpp"

namespace congkak::arena {

/// Gives a time to each upload that has none: the roster's, or else `given`. Returns warnings about
/// those whose time matters and is still unknown.
std::vector<std::string> date_uploads(const std::optional<ContestSpec>& contest,
                                      std::optional<std::int64_t> given,
                                      std::vector<Student>& students);

/// Once the uploads are taken in: warnings about teams whose versions the times do not put in
/// order.
std::vector<std::string> doubts_about_order(const Database& database, const ContestSpec& contest,
                                            const std::vector<Student>& students);

}  // namespace congkak::arena
