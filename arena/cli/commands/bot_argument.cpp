#include "arena/cli/commands/bot_argument.hpp"

#include <unistd.h>

#include <array>
#include <cstdlib>

#include <fmt/format.h>

#include "arena/common/place.hpp"
#include "arena/common/private_files.hpp"
#include "arena/common/unicode.hpp"
#include "arena/config/bot_file.hpp"
#include "arena/contest/intake/sources.hpp"
#include "arena/processes/leftovers.hpp"
#include "arena/processes/program/locate.hpp"
#include "arena/processes/run_tool.hpp"

namespace congkak::arena {
namespace {

constexpr BundleLimits kLargestRevision{.mebibytes = 4096, .files = 100'000};

struct FolderRevision {
  fs::path folder;
  std::string revision;
};

/// A file or folder that really has `@` in its name comes first. A revision may have one too.
std::optional<FolderRevision> split_revision(const std::string& text) {
  if (type_of_file(expand_home(text)) != fs::file_type::not_found) return std::nullopt;
  for (auto at = text.find('@', 1); at != std::string::npos; at = text.find('@', at + 1)) {
    const fs::path folder = resolve_path(fs::current_path(), text.substr(0, at));
    if (type_of_file(folder) == fs::file_type::directory)
      return FolderRevision{folder, text.substr(at + 1)};
  }
  return std::nullopt;
}

/// Returns what git printed. If git fails, throws InputError with `problem`, and git's own words.
std::string run_git(const fs::path& folder, std::vector<std::string> words,
                    const std::string& problem) {
  const auto git = find_command("git");
  if (!git) throw InputError("a revision needs git, which is not installed");
  // A git hook has these set, and they would take the place of `folder`.
  constexpr std::array<std::string_view, 2> kUnwanted{"GIT_DIR=", "GIT_WORK_TREE="};
  words.insert(words.begin(), {"-C", folder.string()});
  ToolResult result = run_tool(*git, words, kUnwanted);
  if (result.succeeded) return std::move(result.output);
  throw InputError(printable(fmt::format("{} (git: {})", problem, trim(result.errors))));
}

std::string git_object_id(const fs::path& folder, const std::string& name,
                          const std::string& problem) {
  return std::string(
      trim(run_git(folder, {"rev-parse", "--verify", "--end-of-options", name}, problem)));
}

fs::path revisions_folder() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  const fs::path base = cache != nullptr && *cache == '/' ? cache : expand_home("~/.cache");
  if (base.is_relative()) throw InputError("a revision is kept in ~/.cache, but HOME is not set");
  return base / "congkak/revisions";
}

/// Writes a git tree to `copy`, which is whole or missing at any moment.
void copy_git_tree(const fs::path& top, const std::string& tree, const fs::path& copy) {
  const Bundle files = read_archive(
      run_git(top, {"archive", "--format=tar", tree}, "it cannot be read"), kLargestRevision);
  create_private_folder(copy.parent_path());
  const std::string unfinished = fmt::format("{}.{}", copy.string(), ::getpid());
  remove_tree(unfinished);
  files.write_to(unfinished);
  std::error_code error;
  fs::rename(unfinished, copy, error);  // fails if another command came first
  remove_tree(unfinished);
  if (!fs::exists(copy)) throw Failure("cannot make " + copy.string() + ": " + error.message());
}

FolderBot bot_at_revision(const FolderRevision& wanted) {
  const auto& [folder, revision] = wanted;
  const std::string top(
      trim(run_git(folder, {"rev-parse", "--show-toplevel"},
                   "its folder is in no git repository; a submitted version is written @NAME@N")));
  const std::string commit =
      git_object_id(folder, revision + "^{commit}",
                    "git knows no such revision; a submitted version is written @NAME@N");
  const std::string tree = git_object_id(folder, commit + ":./", "that revision lacks the folder");
  // The copy is named after its content, so commits that leave the folder alone share one build.
  const fs::path copy = revisions_folder() / tree / folder.filename();
  if (!fs::exists(copy)) copy_git_tree(top, tree, copy);
  auto bot = load_folder_bot(copy);
  if (!bot) throw InputError("the folder has no bot.yaml in that revision");
  // A name such as `mybot@2` would be read as a stored version.
  const std::string name = bot->name + "@" + revision;
  bot->name = bot_name_problem(name) ? "commit " + commit.substr(0, 7) : name;
  return *bot;
}

}  // namespace

FolderBot bot_of_argument(const std::string& text) {
  if (const auto revision = split_revision(text))
    return at_place(printable(text), [&] { return bot_at_revision(*revision); });
  return {name_from_argument(text), program_from_argument(text)};
}

void add_options(const Arguments& arguments, const std::string& flag, Program& program) {
  BotOptions options = at_place(flag, [&] { return parse_options(arguments.all(flag)); });
  options.merge(program.options);
  program.options = std::move(options);
}

}  // namespace congkak::arena
