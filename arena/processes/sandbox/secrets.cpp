#include "arena/processes/sandbox/secrets.hpp"

#include <algorithm>
#include <set>

#include "arena/common/files.hpp"
#include "arena/processes/program/paths.hpp"

namespace congkak::arena {

Secrets::Secrets(const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    if (path.empty()) continue;
    const std::string real = real_path(path);
    for (const auto suffix : kDatabaseSuffixes) paths_.push_back(real + std::string(suffix));
  }
}

std::optional<std::string> Secrets::exposed_by(const std::string& path) const {
  for (const std::string& secret : paths_) {
    if (is_within(secret, path) || is_within(path, secret)) return secret;
  }
  return {};
}

bool Secrets::keeps(const std::string& folder) const {
  return std::ranges::count(paths_, fs::path(folder).parent_path().string()) > 0;
}

void Secrets::add_around(const std::string& path, std::vector<std::string>& safe) const {
  const auto secret = exposed_by(path);
  if (!secret) safe.push_back(path);
  if (!secret || is_within(path, *secret)) return;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(path, ignored)) {
    // What a link leads to is granted, or not, where it really is.
    if (!entry.is_symlink(ignored)) add_around(entry.path(), safe);
  }
}

std::vector<std::string> Secrets::cut_out_of(const std::vector<std::string>& paths) const {
  std::set<std::string> real;
  for (const std::string& path : paths) real.insert(real_path(path));
  std::vector<std::string> safe;
  for (const std::string& path : real) {
    if (!is_within_any(path, safe)) add_around(path, safe);
  }
  return safe;
}

}  // namespace congkak::arena
