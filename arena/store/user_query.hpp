#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "arena/store/database.hpp"

struct sqlite3_stmt;

namespace congkak::arena {

/// One statement from a user, which may only read this database. Throws InputError.
class UserQuery {
 public:
  /// A blob is given as hexadecimal text.
  using Cell = std::variant<std::monostate, std::int64_t, double, std::string>;

  UserQuery(const Database& database, const std::string& sql);

  std::vector<std::string> column_names() const;
  /// Fills `row` with the next one, if there is one.
  bool next(std::vector<Cell>& row);

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  Statement prepare(const char*& sql) const;
  [[noreturn]] void reject(int code) const;

  const Database& database_;
  Statement statement_;
};

}  // namespace congkak::arena
