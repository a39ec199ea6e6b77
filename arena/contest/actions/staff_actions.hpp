#pragma once

#include <optional>
#include <string>

#include "arena/contest/actions/team_actions.hpp"

/// A contest's staff and its notices. Each action makes its own transaction, and throws InputError
/// if it does not apply.
namespace congkak::arena {

/// The name of a member of staff who was invited without one.
inline constexpr const char* kFirstOfStaff = "organiser";

/// Returns the new token; nothing if they have one and it is kept.
std::optional<std::string> invite_staff(const Database& database, const ContestSpec& contest,
                                        const std::string& name, OldToken old);
void revoke_staff(const Database& database, const ContestSpec& contest, const std::string& name);

/// Returns the notice's id.
std::int64_t announce(const Database& database, const ContestSpec& contest,
                      const std::string& text);
void withdraw_notice(const Database& database, const ContestSpec& contest, std::int64_t id);

}  // namespace congkak::arena
