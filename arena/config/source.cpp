#include "arena/config/source.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"

namespace congkak::arena {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
constexpr std::string_view kReplacementCharacter = "\xEF\xBF\xBD";

struct WideEncoding {
  std::string_view mark;
  std::size_t width;
  bool big_endian;
};

constexpr std::array<WideEncoding, 4> kWideEncodings{{{"\xFF\xFE\0\0"sv, 4, false},
                                                      {"\0\0\xFE\xFF"sv, 4, true},
                                                      {"\xFF\xFE"sv, 2, false},
                                                      {"\xFE\xFF"sv, 2, true}}};

char32_t take_unit(std::string_view& bytes, const WideEncoding& encoding) {
  char32_t unit = 0;
  for (std::size_t i = 0; i < encoding.width; ++i) {
    unit = unit << 8 |
           static_cast<unsigned char>(bytes[encoding.big_endian ? i : encoding.width - 1 - i]);
  }
  bytes.remove_prefix(encoding.width);
  return unit;
}

/// Without a mark, the zeros around a first character in ASCII tell the encoding.
const WideEncoding* find_wide_encoding(std::string_view bytes) {
  for (const auto& encoding : kWideEncodings) {
    if (bytes.starts_with(encoding.mark)) return &encoding;
  }
  for (const auto& encoding : kWideEncodings) {
    std::string_view start = bytes;
    if (start.size() >= encoding.width && take_unit(start, encoding) < 0x80) return &encoding;
  }
  return nullptr;
}

/// What is no character comes out as invalid UTF-8.
void append_utf8(std::string& text, char32_t code) {
  const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr std::array<char32_t, 4> kLeads{0, 0xC0, 0xE0, 0xF0};
  code = std::min<char32_t>(code, 0x110000);
  text += static_cast<char>(kLeads[more] | code >> (6 * more));
  for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

std::string narrowed(std::string_view bytes, const WideEncoding& encoding) {
  std::string text;
  while (bytes.size() >= encoding.width) {
    char32_t code = take_unit(bytes, encoding);
    if (code >> 10 == 0xD800 >> 10 && bytes.size() >= encoding.width) {
      std::string_view rest = bytes;
      if (const char32_t low = take_unit(rest, encoding); low >> 10 == 0xDC00 >> 10) {
        code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
        bytes = rest;
      }
    }
    append_utf8(text, code);
  }
  if (!bytes.empty()) text += '\xFF';
  return text;
}

fs::path folder_of_source(const std::string& path) {
  // What comes through a pipe has no folder of its own.
  const bool piped = path == "/dev/stdin" || type_of_file(path) == fs::file_type::fifo;
  return resolve_path(fs::current_path(), piped ? "" : fs::path(path).parent_path().string());
}

}  // namespace

Source::Source(std::string path, std::string_view bytes)
    : path_(std::move(path)), folder_(folder_of_source(path_)) {
  const WideEncoding* wide = find_wide_encoding(bytes);
  text_ = wide != nullptr ? narrowed(bytes, *wide) : std::string(bytes);
  if (text_.ends_with('\x1A')) text_.pop_back();  // how DOS ended a file
  replace_all(text_, "\r\r\n", "\n");
  replace_all(text_, "\r\n", "\n");
  replace_all(text_, "\r", "\n");
  // Files that were joined have a mark at the start of each part.
  replace_all(text_, kUtf8Mark, "");

  const auto control = std::ranges::find_if(
      text_, [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; });
  if (control != text_.end()) {
    reject(1 + static_cast<int>(std::count(text_.begin(), control, '\n')),
           "the control character " + std::string(1, *control) +
               " does not belong in a text file; save it as plain text");
  }
  if (text_.starts_with("{\\rtf")) reject(1, "this is a rich text file; save it as plain text");
  damaged_ = !is_utf8(text_);
  if (damaged_) text_ = to_utf8(text_);
}

std::string Source::place(int line) const { return path_ + ":" + std::to_string(line); }

void Source::reject(int line, const std::string& why) const {
  throw InputError(printable(place(line) + ": " + why));
}

void Source::require_decoded(int line, std::string_view part) const {
  if (damaged_ && part.find(kReplacementCharacter) != std::string_view::npos) {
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
