#include "arena/contest/intake/languages.hpp"
#include "arena/contest/intake/sources.hpp"
#include "arena/contest/starters/starters.hpp"
#include "arena/tournament/planned_entries.hpp"
#include "arena/web/cache.hpp"
#include "arena/web/hosting/markdown.hpp"
#include "arena/web/hosting/routes.hpp"
#include "arena/web/page_files.hpp"

namespace congkak::arena {

// Defined in source files that the build generates.
const std::map<std::string_view, std::string_view>& hosted_files();
const std::map<std::string_view, std::string_view>& codemirror_files();

namespace {

Route fixed_route(const std::string& path, const HttpResponse& response) {
  return {
      .path = path, .open = Open::to_all, .answer = [response](const Call&) { return response; }};
}

Route file_route(const std::string& path, std::string_view content) {
  return fixed_route(
      path, {.content_type = std::string(content_type_of(path)), .body = std::string(content)});
}

/// One script: the library, and then its addons and modes, which need it.
std::string codemirror_script() {
  std::string script(codemirror_files().at("lib/codemirror.js"));
  for (const auto& [path, content] : codemirror_files()) {
    if (!path.starts_with("lib/")) script.append("\n;").append(content);
  }
  return script;
}

/// A page keeps all that needs a command line for its end, which the site leaves out.
HttpResponse manual_page(const std::string& page) {
  const std::string_view text = hosted_files().at("docs/" + page + ".md");
  return json_response(Value::Object{
      {"html", markdown_to_html(text.substr(0, text.find("\n## With congkak installed\n")))}});
}

HttpResponse ready_bot() {
  Value::List files;
  for (const std::string name : {"bot.py", "game.py", "rules.py"})
    files.emplace_back(Value::Object{
        {"path", name}, {"text", std::string(hosted_files().at("bots/ready/" + name))}});
  return json_response(Value::Object{{"files", std::move(files)}});
}

HttpResponse starter_zip(const Hosted& hosted, const std::string& language) {
  const std::string folder = hosted.work_folder + "/bodies/" + language;
  write_starter(language, folder);
  HttpResponse response{.content_type = "application/zip", .body = zip_of(read_source(folder, {}))};
  fs::remove_all(folder);
  return response;
}

Value languages_document(const Hosted& hosted) {
  const auto contest = hosted.contest();
  const Sandbox sandbox(SandboxMode::strict, true,
                        arena_files(contest->ladder.tournament, hosted.database_path));
  Value::List languages;
  for (const Language& language : find_languages(sandbox, contest->ladder.team.program.grants)) {
    languages.emplace_back(Value::Object{{"name", language.name},
                                         {"program", language.program},
                                         {"version", language.version},
                                         {"packages", list_of(language.packages)}});
  }
  return languages;
}

/// Looks again every ten minutes, since the organiser may install a package while the site runs.
Route languages_route(const Hosted& hosted) {
  return {
      .path = "/api/languages",
      .open = Open::to_all,
      .answer = [&hosted, cache = std::make_shared<Cache<Value>>()](const Call&) {
        const Stamp stamp{.text = std::to_string(unix_now() / 600), .running = true};
        return json_response(*cache->get("", stamp, [&] { return languages_document(hosted); }));
      }};
}

}  // namespace

std::vector<Route> author_routes(const Hosted& hosted) {
  std::vector<Route> routes{
      languages_route(hosted), file_route("/codemirror.js", codemirror_script()),
      file_route("/codemirror.css", codemirror_files().at("lib/codemirror.css")),
      fixed_route("/api/starters/ready", ready_bot()),
      fixed_route("/api/starters/bot.py",
                  {.content_type = "text/plain; charset=utf-8",
                   .body = std::string(hosted_files().at("bots/python/one_file.py"))})};
  for (const std::string page : {"entering", "rules", "protocol"})
    routes.push_back(fixed_route("/api/manual/" + page, manual_page(page)));
  for (const std::string& language : starter_languages())
    routes.push_back(
        fixed_route("/api/starters/" + language + ".zip", starter_zip(hosted, language)));
  return routes;
}

}  // namespace congkak::arena
