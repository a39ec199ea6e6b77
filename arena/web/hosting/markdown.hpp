#pragma once

#include <string>
#include <string_view>

namespace congkak::arena {

/// With tables. Raw HTML stays text, and links that could run a script are dropped.
std::string markdown_to_html(std::string_view markdown);

}  // namespace congkak::arena
