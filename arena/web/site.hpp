#pragma once

#include <map>
#include <string>
#include <vector>

#include "arena/web/documents.hpp"
#include "arena/web/http.hpp"
#include "arena/web/readers.hpp"
#include "arena/web/sparring.hpp"

namespace congkak::arena {

struct SiteOptions {
  std::string database;
  std::vector<std::string> host_names;  ///< Besides `localhost` and IP addresses.
  bool play = true;
  fs::path bots_folder = program_folder();
};

/// What `congkak serve` answers: the pages, and the routes of docs/web.md.
class Site {
 public:
  explicit Site(SiteOptions options);

  /// Any thread may call it. It never throws.
  HttpResponse answer(const HttpRequest& request);

 private:
  struct Route;

  HttpResponse answer_or_throw(const HttpRequest& request);
  std::vector<Route> routes();

  SiteOptions options_;
  std::map<std::string, std::string> files_;
  Readers readers_;
  Documents documents_;
  Sparring sparring_;
};

}  // namespace congkak::arena
