#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "arena/sandbox/sandbox.hpp"
#include "arena/store/versions.hpp"
#include "arena/submission/bundle.hpp"

namespace congkak::arena {

struct BotFile;
class Workshop;

/// Something handed in.
struct Handin {
  std::string path;
  std::string name;                  ///< Empty: that in its bot.yaml, or else the path's.
  std::vector<std::string> command;  ///< These two are empty unless the organiser gave them.
  std::vector<std::string> build;
  /// One of a class. Then `command` and `build` are only for a folder that has no bot.yaml.
  bool among_many = false;
  std::string objection;  ///< A reason to refuse it unread.
};

/// The files, archives and folders in `folder`, each named after itself, so that no entry can claim
/// another's name. Throws InputError if there are none.
std::vector<Handin> handins_in(const std::string& folder,
                               const std::vector<std::string>& arena_files);

/// What became of a Handin. Its texts are printable.
struct Receipt {
  enum class Status : std::uint8_t { accepted, unchanged, refused };

  std::string name;
  Status status = Status::refused;
  std::optional<BotVersion> version;
  std::string reason;   ///< Of a refusal, in one line.
  std::string details;  ///< The build's output, or the last exchange with the bot.
  std::vector<std::string> remarks;
};

std::string_view to_string(Receipt::Status status);

struct IntakeOptions {
  std::vector<std::string>
      arena_files;  ///< Real paths; never copied with a folder that holds them.
  BundleLimits size;
  std::chrono::seconds build_time{300};
  TimeControl time;  ///< These two are for the check.
  Limits limits;
};

/// Unpacks, builds, checks and keeps entries, and records each attempt.
class Intake {
 public:
  /// The submissions folder must be among the sandbox's secrets.
  Intake(const Database& database, const Sandbox& sandbox, IntakeOptions options);

  /// What is wrong with the entry is in the receipt. The machine's failures are thrown.
  Receipt take(const Handin& handin) const;

 private:
  void accept(const Handin& handin, Receipt& receipt) const;
  std::string built(const BotFile& recipe, const Workshop& workshop) const;
  std::vector<std::string> check(const BotFile& recipe, const std::string& folder) const;

  const Database& database_;
  const Sandbox& sandbox_;
  IntakeOptions options_;
  std::string submissions_;
};

}  // namespace congkak::arena
