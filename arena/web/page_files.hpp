#pragma once

#include <map>
#include <string>
#include <string_view>

namespace congkak::arena {

/// Where the pages get their data: from the routes of `serve`, or from the files of `report`.
enum class DataSource { server, files };

/// The pages may load their own files and nothing else, and run no script that is not a file.
inline constexpr std::string_view kContentPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'";

/// The folder web/ and Chart.js, as built into the executable, by their paths in the site.
std::map<std::string, std::string> page_files(DataSource source);

std::string_view content_type_of(std::string_view path);

}  // namespace congkak::arena
