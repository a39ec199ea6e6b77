#pragma once

#include <map>
#include <string>
#include <string_view>

#include "arena/common/files.hpp"
#include "arena/common/unicode.hpp"

namespace congkak::arena {

/// Where settings come from: usually a text file, however an editor saved it.
class Source {
 public:
  /// Takes UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, and any line ending.
  /// Throws InputError if the bytes are not text.
  Source(std::string path, std::string_view bytes, NotUnicode otherwise = NotUnicode::marked);
  /// For settings that are in no file. Messages call each key by its label.
  explicit Source(std::map<std::string, std::string> labels);

  /// As the user gave it.
  const std::string& path() const { return path_; }
  /// Where paths in the file start from; absolute.
  const fs::path& folder() const { return folder_; }
  /// In UTF-8, with LF.
  const std::string& text() const { return text_; }

  /// What the user calls this key.
  std::string label(const std::string& key) const;

  /// `cup.yaml:12`
  std::string place(int line) const;
  [[noreturn]] void reject(int line, const std::string& why) const;
  /// Rejects a part of text() in which bytes could not be decoded. In a comment they do no harm.
  void require_decoded(int line, std::string_view part) const;

 private:
  std::string path_;
  fs::path folder_;
  std::string text_;
  std::map<std::string, std::string> labels_;
};

/// `path` with a leading `~/` replaced by the home folder.
std::string expand_home(const std::string& path);

/// `path`, taken from `folder`, made absolute and free of links as far as it exists.
fs::path resolve_path(const fs::path& folder, const std::string& path);

/// The type of a file, following links; `not_found` for whatever cannot be looked at.
fs::file_type type_of_file(const fs::path& path);

void replace_all(std::string& text, std::string_view from, std::string_view to);

}  // namespace congkak::arena
