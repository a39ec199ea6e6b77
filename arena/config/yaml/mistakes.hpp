#pragma once

#include <string>
#include <string_view>

namespace congkak::arena {

struct YamlMistake {
  int line = 0;
  std::string why;
};

/// What the writer of `text` most likely did wrong, given yaml-cpp's complaint about a line.
YamlMistake explain_yaml_error(std::string_view text, int line, const std::string& complaint);

/// Whether the quote with which `text` starts is closed in it.
bool quote_is_closed(std::string_view text);

}  // namespace congkak::arena
