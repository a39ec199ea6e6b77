#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/places.hpp"

namespace congkak::test {

struct RunOptions {
  std::string dir;
  std::string input;
  std::vector<std::string> env;  ///< NAME=VALUE, on top of the test's own.
};

struct Finished {
  int status = 0;  ///< The exit status, or 128 plus the signal.
  std::string out;
  std::string err;
};

/// A process in a group of its own, killed with this object if it is still running.
class Subprocess {
 public:
  explicit Subprocess(const std::vector<std::string>& command, const RunOptions& options = {});
  ~Subprocess();
  Subprocess(const Subprocess&) = delete;
  Subprocess& operator=(const Subprocess&) = delete;

  int pid() const { return pid_; }
  void signal(int number) const;
  /// What it has printed so far.
  std::string out() const;
  std::string err() const;
  Finished wait();

 private:
  TempFolder streams_;
  int pid_ = 0;
  std::optional<int> status_;
};

Finished run(const std::vector<std::string>& command, const RunOptions& options = {});

/// Whether `condition` comes true in time, which is long so that a busy machine fails no test.
bool eventually(const std::function<bool()>& condition,
                std::chrono::minutes patience = std::chrono::minutes(1));

/// The live processes whose command line holds `mark`, such as the path of a test's own folder.
std::vector<int> processes_marked(const std::string& mark);

}  // namespace congkak::test
