#include "arena/store/user_query.hpp"

#include <algorithm>
#include <array>

#include <sqlite3.h>

#include "arena/common/errors.hpp"
#include "arena/common/hash.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

const std::string kOnlyReads = "QUERY: `congkak sql` only reads; give it one SELECT";

/// A read-only connection is not enough: ATTACH would still make files.
int allow_reading(void* /*context*/, int action, const char* first, const char* /*second*/,
                  const char* /*schema*/, const char* /*view*/) {
  constexpr std::array<std::string_view, 8> kDescriptions{
      "table_info", "table_xinfo",      "table_list",      "index_list",
      "index_info", "foreign_key_list", "integrity_check", "quick_check"};
  if (action == SQLITE_PRAGMA) {
    return std::ranges::count(kDescriptions, lowercase(first)) > 0 ? SQLITE_OK : SQLITE_DENY;
  }
  const bool controls = action == SQLITE_ATTACH || action == SQLITE_DETACH ||
                        action == SQLITE_TRANSACTION || action == SQLITE_SAVEPOINT;
  return controls ? SQLITE_DENY : SQLITE_OK;  // writing is refused by sqlite3_stmt_readonly
}

}  // namespace

UserQuery::UserQuery(const Database& database, const std::string& sql)
    : database_(database), statement_(nullptr, sqlite3_finalize) {
  sqlite3_set_authorizer(database.handle(), allow_reading, nullptr);
  const char* rest = sql.c_str();
  statement_ = prepare(rest);
  if (!statement_) throw InputError("QUERY is empty; try \"SELECT * FROM standings\"");
  if (sqlite3_stmt_readonly(statement_.get()) == 0 || prepare(rest)) throw InputError(kOnlyReads);
}

UserQuery::Statement UserQuery::prepare(const char*& sql) const {
  sqlite3_stmt* statement = nullptr;
  const int code = sqlite3_prepare_v2(database_.handle(), sql, -1, &statement, &sql);
  if (code != SQLITE_OK) reject(code);
  return {statement, sqlite3_finalize};
}

void UserQuery::reject(int code) const {
  const std::string message = sqlite3_errmsg(database_.handle());
  if (code == SQLITE_AUTH || code == SQLITE_READONLY || message.starts_with("cannot modify")) {
    throw InputError(kOnlyReads);
  }
  if (code != SQLITE_ERROR && code != SQLITE_TOOBIG && code != SQLITE_MISMATCH)
    database_.fail(code);
  std::string hint;
  if (message.starts_with("no such table")) {
    Query row = database_.query(
        "SELECT group_concat(name, ', ') AS views FROM sqlite_schema WHERE type = 'view'");
    if (row.next()) hint = "; the views are " + row.text("views");
  }
  throw InputError("QUERY: " + message + hint);
}

std::vector<std::string> UserQuery::column_names() const {
  std::vector<std::string> names;
  for (int i = 0; i < sqlite3_column_count(statement_.get()); ++i) {
    std::string name = sqlite3_column_name(statement_.get(), i);
    // JSON would lose all but one of the columns that share a name.
    while (std::ranges::count(names, name) > 0) name += ":" + std::to_string(i + 1);
    names.push_back(name);
  }
  return names;
}

bool UserQuery::next(std::vector<Cell>& row) {
  sqlite3_stmt* statement = statement_.get();
  const int code = sqlite3_step(statement);
  if (code == SQLITE_DONE) return false;
  if (code != SQLITE_ROW) reject(code);
  row.assign(static_cast<std::size_t>(sqlite3_column_count(statement)), {});
  for (int i = 0; i < sqlite3_column_count(statement); ++i) {
    const int type = sqlite3_column_type(statement, i);
    if (type == SQLITE_INTEGER) {
      row[i] = std::int64_t{sqlite3_column_int64(statement, i)};
    } else if (type == SQLITE_FLOAT) {
      row[i] = sqlite3_column_double(statement, i);
    } else if (type != SQLITE_NULL) {
      const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, i));
      const std::string_view content(bytes,
                                     static_cast<std::size_t>(sqlite3_column_bytes(statement, i)));
      row[i] = type == SQLITE_TEXT ? std::string(content) : to_hex(content);
    }
  }
  return true;
}

}  // namespace congkak::arena
