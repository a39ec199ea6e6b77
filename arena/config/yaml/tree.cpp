// The only file that sees yaml-cpp. It takes the parser's events, because the library's own tree
// hides duplicate keys and has no bound on what aliases make of it.

#include "arena/config/yaml/tree.hpp"

#include <algorithm>
#include <map>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include "arena/config/yaml/mistakes.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// A word processor's quotes around a whole value mean what straight ones do.
std::string without_curly_quotes(const std::string& text) {
  for (const auto& [open, close] : {std::pair{"“", "”"}, {"‘", "’"}, {"„", "“"}}) {
    constexpr std::size_t kBytes = 3;
    if (text.size() >= 2 * kBytes && text.starts_with(open) &&
        text.find(close, kBytes) == text.size() - kBytes) {
      return text.substr(kBytes, text.size() - 2 * kBytes);
    }
  }
  return text;
}

class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(const Source& source, std::string_view text) : source_(source), text_(text) {}

  std::shared_ptr<const YamlNode> root() const { return root_; }

  void OnDocumentStart(const YAML::Mark& mark) override {
    ++documents_;
    // A last `---` with nothing after it is harmless.
    if (documents_ == 1 || (documents_ == 2 && trim(rest_from(mark)) == "---")) return;
    source_.reject(mark.line + 1,
                   rest_from(mark).starts_with("---")
                       ? "a second document starts here; a file holds one, so remove the ---"
                       : "this is outside the settings above; check its indentation");
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add({std::make_shared<YamlNode>()}, line_of_nothing(mark), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      source_.reject(mark.line + 1, "this alias is inside the value that it refers to");
    }
    found->second.node->aliased = true;
    add(found->second, mark.line + 1, YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    check_tag(mark, tag);
    source_.require_decoded(mark.line + 1, value);
    if (value.find('\0') != std::string::npos) {
      source_.reject(mark.line + 1, "a value cannot hold \\0; use single quotes, and / in paths");
    }
    const bool plain = tag == "?";
    // YAML takes a no-break space for a letter, so a line indented with one would parse wrongly.
    if (plain && value.find(kNoBreakSpace) != std::string::npos) {
      source_.reject(mark.line + 1, "a no-break space needs quotes");
    }
    if (plain && value.starts_with("```"))
      source_.reject(mark.line + 1, "a value that starts with ` needs quotes");
    plain ? check_not_folded(mark, value) : check_closed(mark);
    auto node = std::make_shared<YamlNode>(YamlNode{
        .kind = YamlNode::Kind::text, .text = plain ? without_curly_quotes(value) : value});
    add({std::move(node), kBytesOfANode + value.size()}, mark.line + 1, anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(YamlNode::Kind::list, mark, tag, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(YamlNode::Kind::map, mark, tag, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  static constexpr std::size_t kBytesOfANode = 8;

  /// A finished value, and how large it would be without aliases.
  struct Built {
    std::shared_ptr<YamlNode> node;
    std::size_t bytes = kBytesOfANode;
    std::size_t depth = 0;
  };

  /// A list or a map that has not ended yet.
  struct Open {
    Built built;
    int line = 0;
    YAML::anchor_t anchor = YAML::NullAnchor;
    std::map<std::string, int> key_lines;
    bool awaits_value = false;
  };

  std::string_view rest_from(const YAML::Mark& mark) const {
    return text_.substr(std::min(static_cast<std::size_t>(mark.pos), text_.size()));
  }

  /// A missing value is marked where the next one starts, which may be lines later.
  int line_of_nothing(const YAML::Mark& mark) const {
    std::string_view before = text_.substr(0, text_.size() - rest_from(mark).size());
    int line = mark.line + 1;
    for (; line > 1; --line) {
      const auto last = before.find_last_not_of(' ');
      if (last == std::string_view::npos || before[last] != '\n') break;
      before = before.substr(0, last);
    }
    return line;
  }

  void check_tag(const YAML::Mark& mark, const std::string& tag) const {
    if (tag.size() <= 1 || tag.starts_with("tag:yaml.org,2002:")) return;
    source_.reject(mark.line + 1, "the tag " + in_quotes(tag) +
                                      " has no meaning here; quote a value that starts with !");
  }

  void check_closed(const YAML::Mark& mark) const {
    std::string_view rest = rest_from(mark);
    while (rest.starts_with('&') || rest.starts_with('!')) {
      rest = trim(rest.substr(std::min(rest.find_first_of(" \t\n"), rest.size())));
    }
    if ((rest.starts_with('"') || rest.starts_with('\'')) && !quote_is_closed(rest)) {
      source_.reject(mark.line + 1, fmt::format("the quote {} is never closed", rest.front()));
    }
  }

  /// YAML joins a list item that is indented too far to the one above it.
  void check_not_folded(const YAML::Mark& mark, std::string_view value) const {
    const std::string_view rest = rest_from(mark);
    const auto end = rest.substr(0, value.size()).find('\n');
    if (end != std::string_view::npos && trim(rest.substr(end)).starts_with("- ")) {
      source_.reject(mark.line + 2,
                     "this - would continue the value above it; line up the items of a list");
    }
  }

  void open(YamlNode::Kind kind, const YAML::Mark& mark, const std::string& tag,
            YAML::anchor_t anchor) {
    check_tag(mark, tag);
    check_limits({}, mark.line + 1);
    open_.push_back({{std::make_shared<YamlNode>(YamlNode{.kind = kind})}, mark.line + 1, anchor});
  }

  void close() {
    Open finished = std::move(open_.back());
    open_.pop_back();
    if (finished.key_lines.contains("<<")) merge(finished);
    add(finished.built, finished.line, finished.anchor);
  }

  /// Replaces `<<` by the keys that the map lacks; of several maps, the first wins.
  void merge(Open& map) const {
    auto& children = map.built.node->children;
    const auto entry = std::ranges::find(children, "<<", &YamlNode::Child::key);
    const YamlNode::Child given = std::move(*entry);
    children.erase(entry);
    const bool several = given.value->kind == YamlNode::Kind::list;
    for (const auto& from : several ? given.value->children : std::vector{given}) {
      if (from.value->kind != YamlNode::Kind::map) {
        source_.reject(given.line, "<< merges maps, as in '<<: *defaults' or '<<: [*a, *b]'");
      }
      for (const auto& child : from.value->children) {
        if (!map.key_lines.emplace(child.key, child.line).second) continue;
        children.push_back({child.key, child.line, child.value, true});
      }
    }
  }

  void check_limits(const Built& built, int line) const {
    if (open_.size() + built.depth > kMostYamlDepth) {
      source_.reject(line, fmt::format("values nest at most {} deep", kMostYamlDepth));
    }
    if (built.bytes > kMostExpandedYamlBytes) {
      source_.reject(line, fmt::format("with its aliases written out, the file is above the limit "
                                       "of {} MiB",
                                       kMostExpandedYamlBytes >> 20));
    }
  }

  void add(const Built& built, int line, YAML::anchor_t anchor) {
    check_limits(built, line);
    if (anchor != YAML::NullAnchor) anchors_[anchor] = built;
    if (open_.empty()) {
      if (!root_) root_ = built.node;
      return;
    }
    Open& parent = open_.back();
    parent.built.bytes += built.bytes;
    parent.built.depth = std::max(parent.built.depth, built.depth + 1);
    check_limits({.bytes = parent.built.bytes}, line);
    auto& children = parent.built.node->children;
    if (parent.built.node->kind == YamlNode::Kind::list) {
      children.push_back({"", line, built.node});
    } else if (std::exchange(parent.awaits_value, !parent.awaits_value)) {
      children.back().value = built.node;
    } else {
      add_key(parent, *built.node, line);
    }
  }

  void add_key(Open& map, const YamlNode& key, int line) const {
    if (key.kind != YamlNode::Kind::text) {
      source_.reject(line, "expected a key, as in 'name: value'");
    }
    if (const auto [first, is_new] = map.key_lines.emplace(key.text, line); !is_new) {
      source_.reject(line, fmt::format("{} is given twice, first on line {}; keep one",
                                       in_quotes(key.text), first->second));
    }
    map.built.node->children.push_back({key.text, line});
  }

  const Source& source_;
  std::string_view text_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Built> anchors_;
  std::shared_ptr<const YamlNode> root_;
  int documents_ = 0;
};

}  // namespace

std::shared_ptr<const YamlNode> build_yaml_tree(const Source& source, const std::string& text) {
  std::istringstream stream(text);
  TreeBuilder builder(source, text);
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    const YamlMistake mistake = explain_yaml_error(text, error.mark.line + 1, error.msg);
    source.reject(mistake.line, mistake.why);
  }
  return builder.root() ? builder.root() : std::make_shared<YamlNode>();
}

}  // namespace congkak::arena
