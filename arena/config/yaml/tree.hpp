#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "arena/config/source.hpp"

namespace congkak::arena {

inline constexpr std::size_t kMostYamlBytes = std::size_t{1} << 20;
inline constexpr std::size_t kMostYamlDepth = 32;
/// Of a file with all its aliases written out.
inline constexpr std::size_t kMostExpandedYamlBytes = std::size_t{8} << 20;

inline constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

/// A value of a YAML file. Scalars stay text, so `010` and `no` mean what their key wants them to.
struct YamlNode {
  enum class Kind : std::uint8_t { empty, text, list, map };

  struct Child {
    std::string key;  ///< Empty in a list.
    int line = 0;
    std::shared_ptr<const YamlNode> value;
    bool merged = false;  ///< It came through `<<`.
  };

  Kind kind = Kind::empty;
  std::string text;
  std::vector<Child> children;
  bool aliased = false;  ///< An alias refers to it.
};

/// Reads the one document of `text`, which is the source's text or a mended copy of it.
/// Aliases and merges are applied. Throws InputError, also for what yaml-cpp would let pass:
/// a duplicate key, a second document, an open quote, a cycle, and anything above the limits.
std::shared_ptr<const YamlNode> build_yaml_tree(const Source& source, const std::string& text);

/// The same for a source that may be indented with tabs or no-break spaces.
std::shared_ptr<const YamlNode> parse_yaml(const Source& source);

}  // namespace congkak::arena
