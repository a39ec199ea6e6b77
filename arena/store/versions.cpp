#include "arena/store/versions.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

template <typename... Values>
std::vector<BotVersion> versions_where(const Database& database, const std::string& condition,
                                       const Values&... values) {
  constexpr std::string_view kSql = R"sql(
    SELECT v.id, b.name, v.number, v.hash, v.command, v.options, v.folder, b.retired, v.created,
           v.env
    FROM version v JOIN bot b ON b.id = v.bot_id
    WHERE {} ORDER BY b.name, v.number)sql";
  Query row = database.query(fmt::format(kSql, condition), values...);
  std::vector<BotVersion> versions;
  while (row.next()) {
    versions.push_back({.id = row.integer("id"),
                        .name = row.text("name"),
                        .number = row.small("number"),
                        .hash = row.text("hash"),
                        .command = split_command(row.text("command")),
                        .options = options_from_text(row.text("options")),
                        .folder = row.text("folder"),
                        .retired = !row.is_null("retired"),
                        .created = row.text("created")});
    for (const auto& setting : split_command(row.text("env"))) {
      const auto equals = setting.find('=');
      versions.back().env[setting.substr(0, equals)] = setting.substr(equals + 1);
    }
  }
  return versions;
}

std::vector<std::string> names_of(const std::vector<BotVersion>& versions) {
  std::vector<std::string> names;
  for (const auto& version : versions) {
    if (names.empty() || names.back() != version.name) names.push_back(version.name);
  }
  return names;
}

}  // namespace

BotVersion store_version(const Database& database, const BotVersion& version) {
  std::vector<std::string> env;
  env.reserve(version.env.size());
  for (const auto& [name, value] : version.env) env.push_back(fmt::format("{}={}", name, value));
  database.query("INSERT OR IGNORE INTO bot (name) VALUES (?)", version.name).run();
  // A version that first played from its command gets a folder when it is submitted later.
  Query add(database, R"sql(
    INSERT INTO version (bot_id, number, hash, command, env, folder, options)
    SELECT b.id, (SELECT count(*) + 1 FROM version WHERE bot_id = b.id), ?2, ?3, ?4,
           nullif(?5, ''), nullif(?6, '')
    FROM bot b WHERE b.name = ?1
    ON CONFLICT (bot_id, hash) DO UPDATE SET command = ?3, env = ?4, folder = ?5
      WHERE folder IS NULL AND ?5 != '')sql");
  add.with(version.name, version.hash, join_command(version.command), join_command(env),
           version.folder, options_text(version.options))
      .run();
  return versions_where(database, "b.name = ? AND v.hash = ?", version.name, version.hash).at(0);
}

BotVersion load_version(const Database& database, std::int64_t id) {
  auto versions = versions_where(database, "v.id = ?", id);
  if (versions.empty()) throw Failure(fmt::format("{} lacks bot version {}", database.path(), id));
  return versions.front();
}

std::vector<BotVersion> all_versions(const Database& database) {
  return versions_where(database, "TRUE");
}

std::vector<BotVersion> versions_of(const Database& database, const std::string& bot) {
  return versions_where(database, "b.name = ?", bot);
}

std::vector<BotVersion> latest_submissions(const Database& database) {
  return versions_where(database, R"sql(
    v.id IN (SELECT version_id FROM submission
             WHERE id IN (SELECT max(id) FROM submission
                          WHERE version_id IS NOT NULL GROUP BY name)))sql");
}

BotVersion find_submission(const Database& database, const SubmissionRef& given) {
  const SubmissionRef wanted{stored_spelling(database, given.name), given.version};
  // This also finds a contest's reference, which has a copy but was never submitted.
  const auto numbered = versions_where(
      database, "b.name = ? AND v.number = ? AND v.folder NOT NULL", wanted.name, wanted.version);
  if (!numbered.empty()) return numbered.front();
  const auto latest = latest_submissions(database);
  const auto found = std::ranges::find(latest, wanted.name, &BotVersion::name);
  if (found == latest.end()) {
    const bool refused =
        database.number("SELECT 1 FROM submission WHERE name = ?", wanted.name).has_value();
    throw InputError(
        fmt::format("{} has no submitted bot {}{}", database.path(), in_quotes(wanted.name),
                    refused ? "; its submission was refused, and `congkak bots` says why"
                            : did_you_mean(wanted.name, names_of(latest))));
  }
  if (!wanted.version) return *found;
  std::vector<std::string> numbers;
  for (const auto& version :
       versions_where(database, "b.name = ? AND v.folder NOT NULL", wanted.name)) {
    numbers.push_back(std::to_string(version.number));
  }
  throw InputError(fmt::format("{} has no submitted version {}; it has {}", in_quotes(wanted.name),
                               *wanted.version, listed(numbers)));
}

BotVersion with_options(BotVersion version, const BotOptions& options) {
  if (options.empty()) return version;
  version.id = version.number = 0;
  version.hash = hash_with_options(version.hash, options);
  for (const auto& [name, value] : options) version.options[name] = value;
  return version;
}

Program program_of(const Database& database, const BotVersion& version) {
  return {.command = version.command,
          .dir = submissions_folder(database.path()) + "/" + version.folder,
          .owns_dir = true,
          .env = version.env,
          .options = version.options};
}

std::optional<BotVersion> version_in_folder(const Database& database, const std::string& folder) {
  const auto versions = versions_where(database, "v.folder = ?", folder);
  return versions.empty() ? std::nullopt : std::optional(versions.front());
}

std::string stored_spelling(const Database& database, const std::string& name) {
  if (database.number("SELECT id FROM bot WHERE name = ?", name)) return name;
  std::string wanted = composed(name);
  for (std::string& accented :
       database.list<std::string>("SELECT name FROM bot WHERE name GLOB '*[^ -~]*'")) {
    if (composed(accented) == wanted) return std::move(accented);
  }
  return wanted;
}

std::string require_bot(const Database& database, const std::string& name) {
  std::string stored = stored_spelling(database, name);
  if (database.number("SELECT id FROM bot WHERE name = ?", stored)) return stored;
  const std::string guess = did_you_mean(name, names_of(all_versions(database)));
  throw InputError(fmt::format("{} has no bot {}{}", database.path(), in_quotes(name),
                               guess.empty() ? "; `congkak bots` lists them" : guess));
}

}  // namespace congkak::arena
