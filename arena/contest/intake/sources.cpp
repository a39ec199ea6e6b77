#include "arena/contest/intake/sources.hpp"

#include <algorithm>
#include <cctype>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/processes/program/paths.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

std::string_view archive_ending(const std::string& name) {
  return ending_among(name, {".zip", ".tar.gz", ".tgz", ".tar"});
}

void add_file(Bundle& bundle, const fs::path& file, const std::string& name) {
  const auto size = fs::file_size(file);
  bundle.reserve(static_cast<std::int64_t>(size));
  bundle.add(name, {read_file(file, size)});
}

Bundle read_folder(const fs::path& folder, BundleLimits limits,
                   const std::vector<std::string>& left_out) {
  Bundle bundle(limits);
  for (fs::recursive_directory_iterator entry(folder); entry != fs::end(entry); ++entry) {
    const fs::path& path = entry->path();
    if (is_clutter(path.filename().string()) || is_arena_file(path, left_out)) {
      entry.disable_recursion_pending();
      continue;
    }
    const std::string name = path_in_upload(path.lexically_relative(folder));
    if (entry->is_symlink()) {
      fs::path target = fs::read_symlink(path);
      if (is_within(target.string(), folder.string())) {
        target = target.lexically_relative(path.parent_path());
      }
      bundle.add(name, {target, true});
    } else if (entry->is_regular_file()) {
      add_file(bundle, path, name);
    } else if (!entry->is_directory()) {
      throw InputError(in_quotes(name) + " is not a file, a folder or a link");
    }
  }
  return bundle;
}

}  // namespace

std::string_view ending_among(std::string_view name,
                              std::initializer_list<std::string_view> endings) {
  const std::string lower = lowercase(name);
  const auto* found =
      std::ranges::find_if(endings, [&](auto ending) { return lower.ends_with(ending); });
  return found == endings.end() ? "" : *found;
}

std::string without_ending(const std::string& file) {
  return is_archive(file) ? file.substr(0, file.size() - archive_ending(file).size())
                          : fs::path(file).stem().string();
}

bool is_archive(const std::string& path) { return !archive_ending(path).empty(); }

Bundle read_lone_file(const std::string& path, BundleLimits limits) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored))
    throw InputError("it is not a file or a folder");
  Bundle bundle(limits);
  add_file(bundle, path, fs::path(path).filename());
  return bundle;
}

Bundle read_source(const std::string& path, BundleLimits limits,
                   const std::vector<std::string>& left_out) try {
  if (fs::is_directory(path)) return read_folder(real_path(path), limits, left_out);
  Bundle bundle = read_lone_file(path, limits);
  return is_archive(path) && !bundle.files().empty()
             ? read_archive(bundle.files().begin()->second.content, limits)
             : bundle;
} catch (const fs::filesystem_error& error) {
  const std::string file = error.path1().empty() ? "all of it" : error.path1().string();
  throw InputError("cannot read " + file + ": " + error.code().message());
}

std::string name_of_source(const std::string& path) {
  std::error_code ignored;
  fs::path plain = fs::absolute(path).lexically_normal();
  if (!plain.has_filename()) plain = plain.parent_path();
  std::string name = plain.filename();
  return fs::is_directory(path, ignored) ? name : without_ending(name);
}

}  // namespace congkak::arena
