#include <algorithm>

#include "arena/base/errors.hpp"
#include "arena/base/files.hpp"
#include "arena/base/words.hpp"
#include "arena/program/paths.hpp"
#include "arena/submission/intake.hpp"
#include "arena/submission/sources.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

std::vector<Handin> handins_in(const std::string& folder,
                               const std::vector<std::string>& arena_files) {
  std::error_code error;
  std::vector<Handin> handins;
  std::map<std::string, std::vector<std::string>> files_by_name;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    const std::string file = entry.path().filename();
    const std::string real = real_path(entry.path());
    const auto is_inside = [&](const std::string& ours) { return is_within(ours, real); };
    const bool is_link = entry.is_symlink();
    if (file.starts_with('.') || is_clutter(file)) continue;
    if (!is_link &&
        (is_arena_file(real, arena_files) || std::ranges::any_of(arena_files, is_inside)))
      continue;
    handins.push_back({.path = entry.path(),
                       .name = name_of_source(entry.path()),
                       .among_many = true,
                       .objection = is_link ? "it is a link; hand in the files themselves" : ""});
    files_by_name[handins.back().name].push_back(in_quotes(file));
  }
  if (error) throw InputError("cannot read the folder " + folder + ": " + error.message());
  if (handins.empty()) throw InputError(folder + " holds no entries");
  for (Handin& handin : handins) {
    std::vector<std::string>& files = files_by_name[handin.name];
    std::ranges::sort(files);
    if (files.size() > 1) handin.objection = listed(files) + " claim the same name; keep one";
  }
  std::ranges::sort(handins, {}, &Handin::path);
  return handins;
}

}  // namespace congkak::arena
