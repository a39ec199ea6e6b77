// YAML forbids tabs and no-break spaces for indentation, but editors and web pages write them. A
// file that is not valid as it is gets spaces for them, where their width makes no difference.

#include <algorithm>
#include <exception>

#include "arena/common/errors.hpp"
#include "arena/config/yaml/tree.hpp"

namespace congkak::arena {
namespace {

struct Spaced {
  std::string text;
  int first_tab_line = 0;  ///< 0 if no tab indents anything.
};

Spaced with_tab_stops(std::string_view text, std::size_t width) {
  Spaced spaced;
  std::size_t line_start = 0;
  int line = 1;
  bool indenting = true;
  for (const char letter : text) {
    if (letter == '\t' && indenting) {
      spaced.text.append(width - (spaced.text.size() - line_start) % width, ' ');
      if (spaced.first_tab_line == 0) spaced.first_tab_line = line;
      continue;
    }
    spaced.text += letter;
    indenting = letter == '\n' || (indenting && (letter == ' ' || letter == '-'));
    if (letter == '\n') {
      line_start = spaced.text.size();
      ++line;
    }
  }
  return spaced;
}

/// The line at which two trees first differ, or 0.
int first_difference(const YamlNode& one, const YamlNode& other, int line) {
  if (one.kind != other.kind || one.text != other.text) return line;
  const std::size_t shared = std::min(one.children.size(), other.children.size());
  for (std::size_t i = 0; i < shared; ++i) {
    const auto& mine = one.children[i];
    const auto& theirs = other.children[i];
    if (mine.key != theirs.key) return std::min(mine.line, theirs.line);
    if (const int found = first_difference(*mine.value, *theirs.value, mine.line)) return found;
  }
  if (one.children.size() == other.children.size()) return 0;
  return (one.children.size() > shared ? one : other).children[shared].line;
}

std::shared_ptr<const YamlNode> parse_mended(const Source& source) {
  std::string text = source.text();
  replace_all(text, kNoBreakSpace, " ");
  // A code fence that was copied along from a manual becomes a comment.
  replace_all(text, "\n```", "\n#");
  if (text.starts_with("```")) text.front() = '#';

  std::shared_ptr<const YamlNode> tree;
  std::exception_ptr first_error;
  for (const std::size_t width : {2U, 4U, 8U}) {
    const Spaced spaced = with_tab_stops(text, width);
    if (spaced.first_tab_line == 0) return build_yaml_tree(source, spaced.text);
    std::shared_ptr<const YamlNode> reading;
    try {
      reading = build_yaml_tree(source, spaced.text);
    } catch (const InputError&) {
      if (!first_error) first_error = std::current_exception();
      continue;
    }
    if (const int line = tree ? first_difference(*tree, *reading, spaced.first_tab_line) : 0) {
      source.reject(line, "what this means depends on the width of a tab; indent with spaces");
    }
    tree = reading;
  }
  if (!tree) std::rethrow_exception(first_error);
  return tree;
}

}  // namespace

std::shared_ptr<const YamlNode> parse_yaml(const Source& source) {
  try {
    return build_yaml_tree(source, source.text());
  } catch (const InputError&) {
    return parse_mended(source);
  }
}

}  // namespace congkak::arena
