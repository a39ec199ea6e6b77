#include <algorithm>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/intake.hpp"
#include "arena/contest/sources.hpp"
#include "arena/processes/program/paths.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

std::vector<Upload> uploads_in(const std::string& folder,
                               const std::vector<std::string>& arena_files) {
  std::error_code error;
  std::vector<Upload> uploads;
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
    uploads.push_back({.path = entry.path(),
                       .name = name_of_source(entry.path()),
                       .among_many = true,
                       .objection = is_link ? "it is a link; hand in the files themselves" : ""});
    files_by_name[uploads.back().name].push_back(in_quotes(file));
  }
  if (error) throw InputError("cannot read the folder " + folder + ": " + error.message());
  if (uploads.empty()) throw InputError(folder + " holds no entries");
  for (Upload& upload : uploads) {
    std::vector<std::string>& files = files_by_name[upload.name];
    std::ranges::sort(files);
    if (files.size() > 1) upload.objection = listed(files) + " claim the same name; keep one";
  }
  std::ranges::sort(uploads, {}, &Upload::path);
  return uploads;
}

}  // namespace congkak::arena
