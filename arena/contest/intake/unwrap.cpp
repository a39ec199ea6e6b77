#include "arena/contest/intake/unwrap.hpp"

#include <algorithm>

#include "arena/common/errors.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/intake/sources.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

namespace {

constexpr int kDeepestArchive = 3;

bool mentions_folder(const std::vector<std::string>& commands, const std::string& folder) {
  const auto class_path = std::ranges::find(commands, "-cp");
  if (commands.end() - class_path > 1 && class_path[1] == folder) return true;
  return std::ranges::any_of(commands, [&](std::string_view text) {
    return std::ranges::any_of(split(text, " =:"), [&](std::string_view word) {
      if (word.starts_with("./")) word.remove_prefix(2);
      return word.starts_with(folder + "/");
    });
  });
}

/// The folder that holds all of `paths`, which are sorted; or nothing.
std::string folder_of_all(const std::vector<std::string>& paths) {
  const std::string top = paths.front().substr(0, paths.front().find('/'));
  return top != paths.front() && paths.back().starts_with(top + "/") ? top : "";
}

/// Windows hides endings, so Notepad's `bot.yaml.txt` looks right there.
bool is_bot_file(const std::string& path) {
  const std::string name = lowercase(path);
  return name == "bot.yaml" || name == "bot.yml" || name == "bot.yaml.txt";
}

}  // namespace

bool is_document(const std::string& path) {
  const std::string name = lowercase(path.substr(path.rfind('/') + 1));
  if (name == "cmakelists.txt" || is_bot_file(name)) return false;
  return name == "readme" || name == "license" || name == ".gitignore" ||
         !ending_among(name, {".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".md", ".txt",
                              ".html", ".ppt", ".pptx", ".xlsx", ".png", ".jpg", ".jpeg", ".mp4"})
              .empty();
}

void unwrap(Bundle& bundle, const std::vector<std::string>& commands) {
  for (int archives = 0;;) {
    std::vector<std::string> paths;
    for (const auto& [path, file] : bundle.files()) {
      if (!is_document(path) || !commands.empty()) paths.push_back(path);
    }
    if (paths.empty()) return;
    if (const auto named = std::ranges::find_if(paths, is_bot_file); named != paths.end()) {
      if (*named != "bot.yml") bundle.rename(*named, "bot.yaml");
      return;
    }
    const auto is_packed = [&](const std::string& path) {
      return is_archive(path) && !bundle.files().at(path).is_link;
    };
    if (const std::string folder = folder_of_all(paths);
        !folder.empty() && !mentions_folder(commands, folder)) {
      bundle.lift(folder);
    } else if (paths.size() == 1 &&
               !ending_among(paths[0], {".rar", ".7z", ".xz", ".bz2", ".zst"}).empty()) {
      throw InputError("this kind of archive is not read; make it again as an ordinary zip");
    } else if (!std::ranges::all_of(paths, is_packed)) {
      return;
    } else if (paths.size() > 1) {
      std::ranges::transform(paths, paths.begin(), in_quotes);
      throw InputError("it holds several archives, " + listed(paths) + "; hand in one");
    } else if (++archives > kDeepestArchive) {
      throw InputError("it has archives within archives, more than " +
                       std::to_string(kDeepestArchive) + " deep");
    } else {
      bundle = read_archive(bundle.files().at(paths[0]).content, bundle.limits());
    }
  }
}

}  // namespace congkak::arena
