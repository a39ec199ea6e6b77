#include "arena/store/hosting/notices.hpp"

#include "arena/common/moment.hpp"
#include "arena/store/contests.hpp"

namespace congkak::arena {

std::int64_t store_notice(const Database& database, const std::string& contest,
                          const std::string& text) {
  database
      .query("INSERT INTO notice (contest_id, time, text) VALUES (?, ?, ?)",
             store_contest(database, contest), unix_now(), text)
      .run();
  return database.last_insert_id();
}

void mark_notice_withdrawn(const Database& database, std::int64_t id) {
  database.query("UPDATE notice SET withdrawn = TRUE WHERE id = ?", id).run();
}

std::vector<Notice> shown_notices(const Database& database, const std::string& contest) {
  Query row = database.query(R"sql(
      SELECT * FROM notice WHERE contest_id = ? AND NOT withdrawn ORDER BY id)sql",
                             find_contest(database, contest));
  std::vector<Notice> notices;
  while (row.next()) notices.push_back({row.integer("id"), row.integer("time"), row.text("text")});
  return notices;
}

}  // namespace congkak::arena
