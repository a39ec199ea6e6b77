#include <cstring>
#include <stdexcept>

#include <SQLiteCpp/Column.h>
#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <sqlite3.h>

#include "arena/store/database.hpp"

namespace congkak::arena {

Query::Query(const Database& database, const std::string& sql) : database_(&database) {
  if (auto idle = database.idle_statements_.extract(sql)) {
    statement_ = std::move(idle.mapped());
    return;
  }
  try {
    statement_ = std::make_unique<SQLite::Statement>(*database.connection_, sql);
  } catch (const SQLite::Exception& error) {
    database.fail(error.getErrorCode());
  }
}

Query::Query(Query&& other) noexcept = default;

Query::~Query() {
  if (!statement_) return;
  constexpr std::size_t kMostIdle = 100;
  auto& idle = database_->idle_statements_;
  if (idle.size() == kMostIdle) idle.clear();
  reset();
  statement_->clearBindings();
  idle.try_emplace(std::string(statement_->getQuery()), std::move(statement_));
}

bool Query::next() {
  const int code = statement_->tryExecuteStep();
  if (code != SQLITE_ROW && code != SQLITE_DONE) database_->fail(code);
  return code == SQLITE_ROW;
}

void Query::run() {
  std::optional<Transaction> own;
  if (sqlite3_get_autocommit(database_->handle()) != 0) own.emplace(*database_);
  while (next()) {
  }
  if (own) own->commit();
}

void Query::reset() { statement_->tryReset(); }

int Query::place_of(Column column) const {
  const auto* const name = std::get_if<const char*>(&column);
  if (name == nullptr) return std::get<int>(column);
  if (names_.empty()) {
    for (int place = 0; place < statement_->getColumnCount(); ++place)
      names_.emplace_back(statement_->getColumnName(place));
  }
  // Columns are mostly read from left to right, so a search from the last one ends at once.
  // SQLiteCpp's own search builds a std::string and walks a map for every value of every row.
  for (std::size_t tried = 0; tried < names_.size(); ++tried) {
    const char* const candidate = names_[last_place_].c_str();
    if (candidate[0] == **name && std::strcmp(candidate, *name) == 0)
      return static_cast<int>(last_place_);
    if (++last_place_ == names_.size()) last_place_ = 0;
  }
  throw std::logic_error(std::string("no column ") + *name + " in " + statement_->getQuery());
}

bool Query::is_null(Column column) const { return statement_->isColumnNull(place_of(column)); }

std::int64_t Query::integer(Column column) const {
  return statement_->getColumn(place_of(column)).getInt64();
}

double Query::real(Column column) const {
  return statement_->getColumn(place_of(column)).getDouble();
}

std::string Query::text(Column column) const {
  const SQLite::Column value = statement_->getColumn(place_of(column));
  return value.isNull() ? "" : value.getString();
}

void Query::bind_integer(int position, std::int64_t value) { statement_->bind(position, value); }

void Query::bind_real(int position, double value) { statement_->bind(position, value); }

void Query::bind_text(int position, const std::string& value) { statement_->bind(position, value); }

void Query::bind_null(int position) { statement_->bind(position); }

}  // namespace congkak::arena
