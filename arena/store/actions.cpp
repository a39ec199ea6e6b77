#include "arena/store/actions.hpp"

#include <pwd.h>
#include <unistd.h>

#include <array>
#include <utility>

#include "arena/common/moment.hpp"
#include "arena/common/unicode.hpp"
#include "arena/store/contests.hpp"

namespace congkak::arena {
namespace {

thread_local const std::string* acting_staff = nullptr;

std::string name_of_user() {
  std::array<char, 16'384> buffer{};
  passwd entry{};
  passwd* found = nullptr;
  ::getpwuid_r(::geteuid(), &entry, buffer.data(), buffer.size(), &found);
  return found != nullptr ? to_utf8(found->pw_name) : "user " + std::to_string(::geteuid());
}

}  // namespace

ActingAs::ActingAs(std::string staff)
    : staff_(std::move(staff)), outer_(std::exchange(acting_staff, &staff_)) {}

ActingAs::~ActingAs() { acting_staff = outer_; }

void record_action(const Database& database, const std::string& contest, const std::string& kind,
                   const std::string& details) {
  const std::string author = acting_staff != nullptr ? *acting_staff : name_of_user();
  if (author.empty()) return;
  database
      .query(R"sql(
      INSERT INTO staff_action (contest_id, time, author, kind, details)
      VALUES (?, ?, ?, ?, ?))sql",
             store_contest(database, contest), unix_now(), author, kind, to_utf8(details))
      .run();
}

std::vector<RecordedAction> recorded_actions(const Database& database, const std::string& contest,
                                             std::optional<std::int64_t> most) {
  Query row = database.query(R"sql(
      SELECT * FROM staff_action WHERE contest_id = ? ORDER BY id DESC LIMIT ?)sql",
                             find_contest(database, contest), most.value_or(-1));
  std::vector<RecordedAction> actions;
  while (row.next()) {
    actions.push_back(
        {row.integer("time"), row.text("author"), row.text("kind"), row.text("details")});
  }
  return actions;
}

std::int64_t last_action(const Database& database) {
  return database.number("SELECT max(id) FROM staff_action").value_or(0);
}

}  // namespace congkak::arena
