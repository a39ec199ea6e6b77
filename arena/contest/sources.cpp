#include "arena/contest/sources.hpp"

#include <algorithm>
#include <cctype>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/processes/program/paths.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// The first of `endings` that the name has, in any case.
std::string_view ending_among(std::string name, std::initializer_list<std::string_view> endings) {
  for (char& letter : name)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  const auto* found =
      std::ranges::find_if(endings, [&](auto ending) { return name.ends_with(ending); });
  return found == endings.end() ? "" : *found;
}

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

bool is_archive(const std::string& path) { return !archive_ending(path).empty(); }

Bundle read_source(const std::string& path, BundleLimits limits,
                   const std::vector<std::string>& left_out) try {
  if (fs::is_directory(path)) return read_folder(real_path(path), limits, left_out);
  if (!fs::is_regular_file(path)) throw InputError("it is not a file or a folder");
  if (!ending_among(path, {".rar", ".7z", ".xz", ".bz2", ".zst"}).empty()) {
    throw InputError("this kind of archive is not read; make it again as an ordinary zip");
  }
  Bundle bundle(limits);
  if (is_archive(path)) {
    bundle.reserve(static_cast<std::int64_t>(fs::file_size(path)));
    return read_archive(path, limits);
  }
  add_file(bundle, path, fs::path(path).filename());
  return bundle;
} catch (const fs::filesystem_error& error) {
  const std::string file = error.path1().empty() ? "all of it" : error.path1().string();
  throw InputError("cannot read " + file + ": " + error.code().message());
}

std::string name_of_source(const std::string& path) {
  std::error_code ignored;
  fs::path plain = fs::absolute(path).lexically_normal();
  if (!plain.has_filename()) plain = plain.parent_path();
  std::string name = plain.filename();
  if (fs::is_directory(path, ignored)) return name;
  if (is_archive(name)) return name.substr(0, name.size() - archive_ending(name).size());
  return plain.stem();
}

}  // namespace congkak::arena
