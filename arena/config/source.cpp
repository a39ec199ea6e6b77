#include "arena/config/source.hpp"

#include <algorithm>
#include <cstdlib>

#include "arena/common/errors.hpp"

namespace congkak::arena {
namespace {

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
constexpr std::string_view kReplacementCharacter = "\xEF\xBF\xBD";

fs::path folder_of_source(const std::string& path) {
  // What comes through a pipe has no folder of its own.
  const bool piped = path == "/dev/stdin" || type_of_file(path) == fs::file_type::fifo;
  return resolve_path(fs::current_path(), piped ? "" : fs::path(path).parent_path().string());
}

}  // namespace

Source::Source(std::string path, std::string_view bytes, NotUnicode otherwise)
    : path_(std::move(path)),
      folder_(folder_of_source(path_)),
      text_(decode_text(bytes, otherwise)) {
  if (text_.ends_with('\x1A')) text_.pop_back();  // how DOS ended a file
  replace_all(text_, "\r\r\n", "\n");
  replace_all(text_, "\r\n", "\n");
  replace_all(text_, "\r", "\n");
  // Files that were joined have a byte-order mark at the start of each part.
  replace_all(text_, kUtf8Mark, "");

  const auto control = std::ranges::find_if(
      text_, [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; });
  if (control != text_.end()) {
    reject(1 + static_cast<int>(std::count(text_.begin(), control, '\n')),
           "the control character " + std::string(1, *control) +
               " does not belong in a text file; save it as plain text");
  }
  if (text_.starts_with("{\\rtf")) reject(1, "this is a rich text file; save it as plain text");
}

Source::Source(std::map<std::string, std::string> labels)
    : folder_(fs::current_path()), labels_(std::move(labels)) {}

std::string Source::label(const std::string& key) const {
  const auto found = labels_.find(key);
  return found == labels_.end() ? key : found->second;
}

std::string Source::place(int line) const { return path_ + ":" + std::to_string(line); }

void Source::reject(int line, const std::string& why) const {
  throw InputError(printable(path_.empty() ? why : place(line) + ": " + why));
}

void Source::require_decoded(int line, std::string_view part) const {
  if (part.find(kReplacementCharacter) != std::string_view::npos) {
    reject(line,
           "this line is not valid UTF-8, so its letters could only be guessed; save the "
           "file as UTF-8");
  }
}

std::string expand_home(const std::string& path) {
  const char* home = std::getenv("HOME");
  return path.starts_with("~/") && home != nullptr ? home + path.substr(1) : path;
}

fs::path resolve_path(const fs::path& folder, const std::string& path) {
  const fs::path joined = folder / expand_home(path);
  std::error_code error;
  fs::path resolved = fs::weakly_canonical(joined, error);
  if (error) resolved = joined.lexically_normal();
  return resolved.has_filename() ? resolved : resolved.parent_path();
}

fs::file_type type_of_file(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  return error ? fs::file_type::not_found : status.type();
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  std::string result;
  std::size_t done = 0;
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
    result.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  if (done > 0) text = result.append(text, done);
}

}  // namespace congkak::arena
