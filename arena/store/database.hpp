#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "arena/common/errors.hpp"

namespace SQLite {
class Database;
class Statement;
}  // namespace SQLite
struct sqlite3;

namespace congkak::arena {

class Database;
class WriteAheadLog;

/// How long a connection waits for another's lock.
inline constexpr std::chrono::seconds kLockWait{10};

/// The lock was not had within kLockWait. The work may be tried again.
class DatabaseLocked : public Failure {
 public:
  using Failure::Failure;
};

/// A prepared statement. Values only ever reach SQL as bound parameters.
class Query {
 public:
  /// A column of the result: its name, or its place from 0 where the names are not known.
  using Column = std::variant<int, const char*>;

  Query(const Database& database, const std::string& sql);
  Query(Query&& other) noexcept;
  ~Query();

  /// Starts afresh with these parameters.
  template <typename... Values>
  Query& with(const Values&... values) {
    reset();
    [[maybe_unused]] int position = 0;
    (bind(++position, values), ...);
    return *this;
  }
  /// Moves to the next row, if there is one.
  bool next();
  /// For a statement that writes. Outside a transaction, it makes one of its own.
  void run();
  /// Lets go of the snapshot that a half-read query holds.
  void reset();

  bool is_null(Column column) const;
  std::int64_t integer(Column column) const;
  int small(Column column) const { return static_cast<int>(integer(column)); }
  bool flag(Column column) const { return integer(column) != 0; }
  double real(Column column) const;
  /// Empty for NULL.
  std::string text(Column column) const;
  template <typename T>
  std::optional<T> maybe(Column column) const {
    if (is_null(column)) return std::nullopt;
    if constexpr (std::is_floating_point_v<T>) {
      return real(column);
    } else if constexpr (std::is_same_v<T, std::string>) {
      return text(column);
    } else {
      return static_cast<T>(integer(column));
    }
  }

 private:
  template <typename T>
  void bind(int position, const T& value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      bind_integer(position, static_cast<std::int64_t>(value));
    } else if constexpr (std::is_floating_point_v<T>) {
      bind_real(position, value);
    } else {
      bind_text(position, std::string(value));
    }
  }
  template <typename T>
  void bind(int position, const std::optional<T>& value) {
    value ? bind(position, *value) : bind_null(position);
  }
  void bind_integer(int position, std::int64_t value);
  void bind_real(int position, double value);
  void bind_text(int position, const std::string& value);
  void bind_null(int position);
  int place_of(Column column) const;

  const Database* database_;
  std::unique_ptr<SQLite::Statement> statement_;
  mutable std::vector<std::string> names_;  ///< Of the columns, once one has been read by name.
  mutable std::size_t last_place_ = 0;      ///< Of the column that was last read by name.
};

/// One connection, for one thread at a time. A file that is not ours, or is from a newer version,
/// is refused untouched with InputError. Trouble in use, such as a full disk, throws Failure.
class Database {
 public:
  // These are the only ways to a database (opening.cpp), and each gives the newest schema.

  /// Never creates or changes anything. Gives nothing if there are no results at `path` yet. A file
  /// with an older schema is read through an upgraded copy in the temporary folder.
  static std::unique_ptr<Database> open_to_read(const std::string& path);
  /// Creates the file and its folder if need be, and upgrades an older schema in one transaction.
  static std::unique_ptr<Database> open_to_write(const std::string& path);
  /// A database that is deleted when it is closed.
  static std::unique_ptr<Database> temporary();
  /// Whether open_to_read would give a database. It refuses the same files, but copies none.
  static bool exists(const std::string& path);
  ~Database();

  template <typename... Values>
  Query query(const std::string& sql, const Values&... values) const {
    Query prepared(*this, sql);
    prepared.with(values...);
    return prepared;
  }
  /// The first column of the first row, unless there is none or it is NULL.
  template <typename... Values>
  std::optional<std::int64_t> number(const std::string& sql, const Values&... values) const {
    Query prepared = query(sql, values...);
    return prepared.next() ? prepared.maybe<std::int64_t>(0) : std::nullopt;
  }
  /// The first column of every row.
  template <typename T, typename... Values>
  std::vector<T> list(const std::string& sql, const Values&... values) const {
    std::vector<T> all;
    for (Query row = query(sql, values...); row.next();)
      all.push_back(row.maybe<T>(0).value_or(T()));
    return all;
  }
  /// Runs statements that have no parameters.
  void execute(const std::string& sql) const;
  std::int64_t last_insert_id() const;

  const std::string& path() const { return path_; }
  /// Whether this is a temporary copy, which does not see later changes to the file.
  bool is_copy() const { return is_copy_; }
  /// Lets SQL on this connection read `other` as the schema `name`, until it is detached.
  void attach(const Database& other, const std::string& name) const;
  sqlite3* handle() const;
  /// Throws the Failure that an SQLite result code stands for.
  [[noreturn]] void fail(int code) const;

 private:
  friend class Query;
  friend class Transaction;
  Database(std::string path, const std::string& uri, int flags);
  static std::unique_ptr<Database> open_unchanged(const std::string& path);
  std::string full_disk_message() const;
  void check_in_place() const;
  void copy_from(const Database& source, const std::string& schema) const;

  std::string path_;
  std::string uri_;
  bool is_copy_ = false;
  bool is_reader_ = false;
  bool needs_copy_ = false;  ///< Only this connection can read the file.
  std::unique_ptr<SQLite::Database> connection_;
  std::unique_ptr<WriteAheadLog> log_;  ///< Only from open_to_write.
  /// Prepared statements that no Query is using, by their SQL. They are kept because preparing one
  /// on a view takes longer than running it.
  mutable std::map<std::string, std::unique_ptr<SQLite::Statement>> idle_statements_;
};

/// Rolls back unless it is committed. All the queries of a reading transaction see the database as
/// it was at one moment, even while a run writes to it.
class Transaction {
 public:
  enum class Kind : std::uint8_t { writing, reading };

  explicit Transaction(const Database& database, Kind kind = Kind::writing);
  ~Transaction();
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  void commit();

 private:
  const Database& database_;
  WriteAheadLog* log_;  ///< Null unless it writes to a file.
  bool open_ = true;
};

/// Where the copies of submitted bots are kept: beside the database.
std::string submissions_folder(const std::string& database_path);

}  // namespace congkak::arena
