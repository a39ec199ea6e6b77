#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arena/common/model/bot_spec.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

/// One version of a bot, known by its name and hash.
struct BotVersion {
  std::int64_t id = 0;  ///< 0 until it is stored, like `number`.
  std::string name;
  int number = 0;
  std::string hash;
  std::vector<std::string> command;
  std::map<std::string, std::string> env;
  BotOptions options;
  std::string folder;  ///< Of a submission: its copy, within submissions_folder().
  bool retired = false;
  std::string created;

  bool submitted() const { return !folder.empty(); }
  /// `name@number`
  std::string label() const { return name + "@" + std::to_string(number); }
};

/// Returns it as stored: under the next number, unless the bot has a version with this hash.
BotVersion store_version(const Database& database, const BotVersion& version);

BotVersion load_version(const Database& database, std::int64_t id);
/// By name, then number.
std::vector<BotVersion> all_versions(const Database& database);

/// By number.
std::vector<BotVersion> versions_of(const Database& database, const std::string& bot);
/// For each name that has one, the version of its last accepted submission; by name.
std::vector<BotVersion> latest_submissions(const Database& database);
/// Throws InputError, which says what there is instead.
BotVersion find_submission(const Database& database, const SubmissionRef& given);

/// The version, not yet stored, that has these options on top of its own. Without any, the same.
BotVersion with_options(BotVersion version, const BotOptions& options);

/// How to start a submitted version.
Program program_of(const Database& database, const BotVersion& version);

/// Any stored version whose copy is this folder.
std::optional<BotVersion> version_in_folder(const Database& database, const std::string& folder);

/// The name as the database has it, however its accents are encoded; composed() if it is new.
std::string stored_spelling(const Database& database, const std::string& name);
/// The same. Throws InputError unless some version has this name.
std::string require_bot(const Database& database, const std::string& name);

}  // namespace congkak::arena
