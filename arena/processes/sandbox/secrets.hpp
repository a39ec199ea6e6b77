#pragma once

#include <optional>
#include <string>
#include <vector>

namespace congkak::arena {

/// The files and folders that no bot may read. Paths given to it are real paths.
class Secrets {
 public:
  /// They need not exist yet. Empty ones are ignored.
  explicit Secrets(const std::vector<std::string>& paths);

  /// A secret that could be read, in whole or part, by whoever may read `path`.
  std::optional<std::string> exposed_by(const std::string& path) const;
  /// Whether `folder` is directly in a secret one, as a submitted bot's folder is.
  bool keeps(const std::string& folder) const;

  /// The fewest real paths that cover all of `paths` but the secrets. Landlock cannot make an
  /// exception within a folder, so one that holds a secret is replaced by its other entries.
  std::vector<std::string> cut_out_of(const std::vector<std::string>& paths) const;

 private:
  void add_around(const std::string& path, std::vector<std::string>& safe) const;

  std::vector<std::string> paths_;
};

}  // namespace congkak::arena
