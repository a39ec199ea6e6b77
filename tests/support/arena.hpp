#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tests/support/subprocess.hpp"

namespace congkak::test {

/// A new folder in which the real `congkak` is used as a user would.
class Arena {
 public:
  const TempFolder& folder() const { return folder_; }
  /// The default one, results/arena.db.
  std::string database() const { return folder_ / "results/arena.db"; }

  Finished congkak(const std::vector<std::string>& arguments) const;
  std::unique_ptr<Subprocess> start(const std::vector<std::string>& arguments) const;
  /// Standard output. Throws, with standard error, unless the status is 0.
  std::string ok(const std::vector<std::string>& arguments) const;

  /// Runs a script for sh in the folder, with `congkak` on its PATH.
  Finished shell(const std::string& script) const;
  /// The same, with an empty disk of this size (such as `1m`) at `small`, which only the script
  /// sees.
  Finished shell_with_small_disk(const std::string& size, const std::string& script) const;

  /// Writes cup.yaml, whose tournament is called `cup`.
  void configure(const std::string& yaml) const;
  /// Writes cup.yaml and runs it.
  Finished run(const std::string& yaml) const;

  /// The rows as CSV, without the header or the last newline.
  std::string sql(const std::string& query) const;
  /// 0 while there is no database.
  long count_games() const;

  /// A command for tests/scripted_bot, marked so that bots_alive() finds it.
  std::string scripted(const std::string& script) const;
  /// The same as a line of `bots:`, with `more` settings.
  std::string scripted_entry(const std::string& name, const std::string& script,
                             const std::string& more = "") const;
  std::size_t bots_alive() const;

 private:
  TempFolder folder_;
};

}  // namespace congkak::test
