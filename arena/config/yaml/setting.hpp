#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/config/yaml/tree.hpp"

namespace congkak::arena {

/// A value of a YAML file, to be read as what its key calls for. Whatever does not fit throws
/// InputError with the file, the line and the key. It points into the source and the tree.
class Setting {
 public:
  Setting(const Source& source, const YamlNode& node, std::string label, int line)
      : source_(&source), node_(&node), label_(std::move(label)), line_(line) {}

  const Source& source() const { return *source_; }
  const std::string& label() const { return label_; }
  int line() const { return line_; }
  Setting labelled(std::string label) const { return {*source_, *node_, std::move(label), line_}; }
  bool is_list() const { return node_->kind == YamlNode::Kind::list; }
  bool is_map() const { return node_->kind == YamlNode::Kind::map; }
  bool is_aliased() const { return node_->aliased; }

  /// Trimmed, not empty, and with plain spaces for no-break ones. `wanted` completes "KEY must be
  /// ...".
  std::string text(std::string_view wanted = "text") const;
  /// As written; `""` is allowed.
  std::string exact_text() const;
  std::int64_t whole(std::int64_t least, std::int64_t most) const;
  double real(double least, double most) const;
  bool flag() const;
  /// For a key that can be switched off: whether it is `no`, `off` or `false`.
  bool says_no() const;
  /// The index of one of `words`, whatever its case, spaces, hyphens and underscores.
  std::size_t choice(const std::vector<std::string>& words) const;
  /// Absolute.
  fs::path path() const;
  /// What `parse` makes of text(). Its ParseError gets the file and the line.
  template <typename Parse>
  auto parsed(std::string_view wanted, const Parse& parse) const {
    try {
      return parse(text(wanted));
    } catch (const ParseError& error) {
      reject(error.what());
    }
  }

  /// The items of a list; any other value is a list of one.
  std::vector<Setting> items() const;
  /// The values of a map, labelled with their keys as written; its own come before merged ones.
  std::vector<Setting> entries(std::string_view wanted) const;

  [[noreturn]] void reject(const std::string& why) const { source_->reject(line_, why); }
  /// "KEY must be `wanted`, not VALUE"
  [[noreturn]] void reject_as_not(std::string_view wanted, const std::string& hint = "") const;

 private:
  friend class Section;

  const Source* source_;
  const YamlNode* node_;
  std::string label_;
  int line_;
  bool merged_ = false;
};

/// A map with known keys, which may be written in any case, and with `-` or a space for `_`.
class Section {
 public:
  struct Options {
    /// Keys that belong elsewhere, each with advice on where.
    std::map<std::string, std::string> misplaced;
    /// Passes over keys that only hold values for aliases: `x-fast: ...`, `defaults: &used ...`.
    bool templates = false;
  };

  Section(const Setting& map, const std::vector<std::string>& keys, const Options& options);
  Section(const Setting& map, const std::vector<std::string>& keys) : Section(map, keys, {}) {}

  /// Null if the key is not given.
  const Setting* find(const std::string& key) const;
  const Setting& require(const std::string& key) const;
  /// Takes these keys from `defaults`, unless they are given here.
  void inherit(const Section& defaults, const std::vector<std::string>& keys);

 private:
  Setting map_;
  std::map<std::string, Setting> found_;
};

/// Lower case, without spaces, hyphens and underscores: how keys and words are compared.
std::string squeezed(std::string_view word);

}  // namespace congkak::arena
