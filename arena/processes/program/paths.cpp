#include "arena/processes/program/paths.hpp"

#include <algorithm>
#include <array>

#include "arena/common/files.hpp"

namespace congkak::arena {

bool is_within(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || folder == "/" || path[folder.size()] == '/');
}

bool is_within_any(std::string_view path, const std::vector<std::string>& folders) {
  return std::ranges::any_of(folders, [&](const auto& folder) { return is_within(path, folder); });
}

std::string real_path(const std::string& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error);
  std::string real = fs::weakly_canonical(absolute, error);
  if (error) real = absolute.lexically_normal();
  if (real.size() > 1 && real.back() == '/') real.pop_back();
  return real;
}

bool is_arena_file(const std::string& path, const std::vector<std::string>& files) {
  return std::ranges::any_of(files, [&](const std::string& file) {
    return path.starts_with(file) &&
           std::ranges::count(kDatabaseSuffixes, path.substr(file.size())) > 0;
  });
}

bool is_clutter(std::string_view name) {
  constexpr std::array<std::string_view, 14> kNames{"__pycache__",   "__MACOSX",
                                                    ".DS_Store",     "Thumbs.db",
                                                    "desktop.ini",   ".git",
                                                    ".hg",           ".svn",
                                                    ".idea",         ".vscode",
                                                    ".mypy_cache",   ".ruff_cache",
                                                    ".pytest_cache", ".ipynb_checkpoints"};
  return std::ranges::count(kNames, name) > 0 || name == kBuildRecord || name.starts_with("._") ||
         name.ends_with('~') || (name.starts_with('.') && name.ends_with(".swp"));
}

}  // namespace congkak::arena
