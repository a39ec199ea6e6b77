#include "arena/contest/actions/staff_actions.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/store/actions.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/hosting/notices.hpp"
#include "arena/store/hosting/tokens.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

std::optional<std::string> invite_staff(const Database& database, const ContestSpec& contest,
                                        const std::string& name, OldToken old) {
  const std::string staff = composed(trim(name));
  if (staff.empty() || printable(staff) != staff || cut_to(staff, kMostNameCharacters) != staff) {
    throw InputError(fmt::format("a member of staff needs a name of 1 to {} printable characters",
                                 kMostNameCharacters));
  }
  Transaction transaction(database);
  const bool has_token = std::ranges::count(staff_names(database, contest.name), staff) > 0;
  if (has_token && old == OldToken::keep) return std::nullopt;
  mark_hosted(database, contest.name);
  std::string token =
      issue_token(database, {store_contest(database, contest.name), std::nullopt, staff});
  record_action(database, contest.name, "invite",
                staff + (has_token ? " got a new token as staff" : " got a token as staff"));
  transaction.commit();
  return token;
}

void revoke_staff(const Database& database, const ContestSpec& contest, const std::string& name) {
  const std::string staff = composed(trim(name));
  Transaction transaction(database);
  const std::vector<std::string> all = staff_names(database, contest.name);
  if (std::ranges::count(all, staff) == 0) {
    throw InputError(fmt::format("{} has no member of staff {}; it has {}", contest.name,
                                 in_quotes(staff), all.empty() ? "none" : listed(all)));
  }
  delete_token(database, {store_contest(database, contest.name), std::nullopt, staff});
  record_action(database, contest.name, "revoke", staff + " is no longer staff");
  transaction.commit();
}

std::int64_t announce(const Database& database, const ContestSpec& contest,
                      const std::string& text) {
  constexpr std::size_t kMostCharacters = 1000;
  const std::string notice = printable_lines(composed(trim(text)));
  if (notice.empty() || cut_to(notice, kMostCharacters) != notice) {
    throw InputError(fmt::format(
        "a notice has 1 to {} characters; a longer text belongs in 'about'", kMostCharacters));
  }
  Transaction transaction(database);
  const std::int64_t id = store_notice(database, contest.name, notice);
  record_action(database, contest.name, "announce", fmt::format("notice {}: {}", id, notice));
  transaction.commit();
  return id;
}

void withdraw_notice(const Database& database, const ContestSpec& contest, std::int64_t id) {
  Transaction transaction(database);
  if (std::ranges::count(shown_notices(database, contest.name), id, &Notice::id) == 0) {
    throw InputError(
        fmt::format("{} shows no notice {}; `congkak status` lists them", contest.name, id));
  }
  mark_notice_withdrawn(database, id);
  record_action(database, contest.name, "announce", fmt::format("notice {} is taken back", id));
  transaction.commit();
}

}  // namespace congkak::arena
