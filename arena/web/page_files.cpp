#include "arena/web/page_files.hpp"

namespace congkak::arena {

// Defined in source files that the build generates.
const std::map<std::string_view, std::string_view>& own_page_files();
const std::map<std::string_view, std::string_view>& chart_files();

std::map<std::string, std::string> page_files(DataSource source) {
  std::map<std::string, std::string> files(own_page_files().begin(), own_page_files().end());
  files["chart.min.js"] = chart_files().begin()->second;
  std::string& index = files.at("index.html");
  const auto fill = [&](std::string_view mark, std::string_view text) {
    index.replace(index.find(mark), mark.size(), text);
  };
  fill("@POLICY@", kContentPolicy);
  fill("@SOURCE@", source == DataSource::server ? "server" : "files");
  return files;
}

std::string_view content_type_of(std::string_view path) {
  if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (path.ends_with(".css")) return "text/css; charset=utf-8";
  if (path.ends_with(".svg")) return "image/svg+xml";
  return "text/html; charset=utf-8";
}

}  // namespace congkak::arena
