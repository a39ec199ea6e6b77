#include "arena/contest/intake/bundle.hpp"

#include <fcntl.h>

#include <algorithm>
#include <deque>

#include <fmt/format.h>

#include "arena/common/descriptor.hpp"
#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/processes/program/paths.hpp"
#include "arena/processes/sandbox/confined_build.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

constexpr std::size_t kLongestPath = 1000;
constexpr std::size_t kLongestFileName = 255;
constexpr int kDeepestPath = 32;

/// Zips and builds in the sandbox both lose the run bit, so it follows from what a file is.
bool is_program(const std::string& path, const std::string& content) {
  return starts_as_a_program(content) || path.ends_with(".sh");
}

void write_durably(const fs::path& path, const std::string& content, bool runs) {
  write_file(path, content);
  if (runs) fs::permissions(path, fs::perms{0111}, fs::perm_options::add);
  // The database will say that the file is there, also after a power cut.
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file || ::fsync(file.get()) != 0) throw Failure(with_errno("cannot write " + path.string()));
}

}  // namespace

std::string path_in_upload(std::string path) {
  path = composed(path);
  const std::string shown = in_quotes(path);
  const auto too_long = [&] {
    return InputError(fmt::format(
        "the path {} is too long; the limits are {} bytes, {} for one name, and {} folders deep",
        shown, kLongestPath, kLongestFileName, kDeepestPath));
  };
  if (path.size() > kLongestPath) throw too_long();
  std::ranges::replace(path, '\\', '/');
  const bool has_drive = path.find(":/") == 1;
  fs::path plain;
  int depth = 0;
  for (const fs::path& part : fs::path(path)) {
    if (has_drive || part.has_root_directory() || part == "..") {
      throw InputError("the path " + shown + " leads outside the entry");
    }
    if (part.empty() || part == ".") continue;
    if (part.string().size() > kLongestFileName || depth++ > kDeepestPath) throw too_long();
    plain /= part;
  }
  return plain;
}

void Bundle::reserve(std::int64_t bytes) {
  if (bytes > (limits_.mebibytes << 20) - bytes_) {
    throw InputError(
        fmt::format("its files are above the size limit of {} MiB", limits_.mebibytes));
  }
  bytes_ += bytes;
}

void Bundle::add(const std::string& path, File file) {
  const fs::path plain = path_in_upload(path);
  const auto is_left_out = [](const fs::path& part) { return is_clutter(part.string()); };
  if (plain.empty() || std::any_of(plain.begin(), plain.end(), is_left_out)) return;
  files_[plain] = std::move(file);
  if (std::ssize(files_) > limits_.files) {
    throw InputError("it is above the limit of " + counted(limits_.files, "file"));
  }
}

std::string Bundle::top_folder() const {
  if (files_.empty()) return "";
  const std::string& first = files_.begin()->first;
  const std::string top = first.substr(0, first.find('/'));
  const bool holds_all = top != first && files_.rbegin()->first.starts_with(top + "/");
  return holds_all ? top : "";
}

void Bundle::lift(const std::string& folder) {
  std::map<std::string, File> lifted;
  for (auto& [path, file] : files_) {
    if (path.starts_with(folder + "/")) {
      lifted[path.substr(folder.size() + 1)] = std::move(file);
    } else {
      lifted.emplace(path, std::move(file));
    }
  }
  files_ = std::move(lifted);
}

void Bundle::rename(const std::string& path, const std::string& new_path) {
  if (files_.contains(new_path)) return;
  auto node = files_.extract(path);
  node.key() = new_path;
  files_.insert(std::move(node));
}

void Bundle::add_to(Sha256& hash) const {
  for (const auto& [path, file] : files_) {
    hash.add_field(path);
    hash.add_field(file.is_link ? "link" : "file");
    hash.add_field(file.content);
  }
}

/// Follows the link as the kernel would: `..` after another link is not where it seems to be.
bool Bundle::leads_outside(const std::string& link) const {
  constexpr int kMostLinksInARow = 40;
  const fs::path start = link;
  std::deque<fs::path> ahead(start.begin(), start.end());
  fs::path here;
  for (int links = 0; !ahead.empty();) {
    const fs::path part = std::move(ahead.front());
    ahead.pop_front();
    if (part.empty() || part == ".") continue;
    if (part.has_root_directory() || (part == ".." && here.empty())) return true;
    here = part == ".." ? here.parent_path() : here / part;
    const auto found = files_.find(here);
    if (found == files_.end() || !found->second.is_link) continue;
    if (++links > kMostLinksInARow)
      throw InputError("the link " + in_quotes(link) + " leads in a circle");
    const fs::path target = found->second.content;
    ahead.insert(ahead.begin(), target.begin(), target.end());
    here = here.parent_path();
  }
  return false;
}

void Bundle::check_layout() const {
  for (const auto& [path, file] : files_) {
    const std::string& target = file.content;
    if (file.is_link && (target.empty() || target.size() > kLongestPath || leads_outside(path))) {
      throw InputError(
          fmt::format("the link {} to {} leads outside the entry; put the file itself there, and "
                      "leave out any virtualenv",
                      in_quotes(path), in_quotes(target)));
    }
    const auto below = files_.lower_bound(path + "/");
    if (below != files_.end() && below->first.starts_with(path + "/")) {
      throw InputError(fmt::format("{} lies below {}, which is not a folder",
                                   in_quotes(below->first), in_quotes(path)));
    }
  }
}

void Bundle::write_to(const std::string& folder) const {
  if (files_.empty()) throw InputError("it holds no files");
  check_layout();
  try {
    for (const auto& [name, file] : files_) {
      const fs::path path = fs::path(folder) / name;
      fs::create_directories(path.parent_path());
      if (!file.is_link) write_durably(path, file.content, is_program(name, file.content));
    }
    // Links come last, so that no file is written through one, even on a case-insensitive disk.
    for (const auto& [name, file] : files_) {
      if (file.is_link) fs::create_symlink(file.content, fs::path(folder) / name);
    }
  } catch (const fs::filesystem_error& error) {
    throw Failure("cannot write in " + folder + ": " + error.code().message());
  }
}

}  // namespace congkak::arena
