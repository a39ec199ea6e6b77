#include "arena/web/http/messages.hpp"

#include <boost/url/parse.hpp>
#include <boost/url/url.hpp>
#include <fmt/format.h>

#include "arena/reports/output/value.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

namespace urls = boost::urls;

std::optional<std::string> HttpRequest::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string> HttpRequest::cookie(const std::string& name) const {
  const std::string cookies = header("cookie").value_or("");
  for (const std::string_view one : split(cookies, ";,")) {
    if (one.starts_with(name + "=")) return std::string(one.substr(name.size() + 1));
  }
  return std::nullopt;
}

void HttpRequest::set_target(std::string_view target) try {
  const std::size_t query_start = target.find('?');
  const std::string_view address = target.substr(0, query_start);
  urls::url url(
      (address.starts_with('/') ? urls::parse_origin_form(address) : urls::parse_uri(address))
          .value());
  // Unlike the parser, this takes characters that curl and browsers leave unescaped, such as `|`.
  if (query_start != std::string_view::npos) url.set_encoded_query(target.substr(query_start + 1));
  if (url.has_scheme()) headers["host"] = std::string(url.encoded_host_and_port());
  path = url.encoded_path().empty() ? "/" : url.path();
  urls::encoding_opts as_in_forms;
  as_in_forms.space_as_plus = true;
  for (const auto& parameter : url.encoded_params()) {
    if (!parameter.key.empty())
      query.emplace(parameter.key.decode(as_in_forms), parameter.value.decode(as_in_forms));
  }
} catch (const boost::system::system_error&) {
  throw HttpError(400, in_quotes(target) + " is not a valid address; write % as %25");
}

void HttpResponse::set_cookie(const std::string& name, std::string_view value, std::int64_t seconds,
                              bool secure) {
  headers.emplace_back("Set-Cookie", fmt::format("{}={}; Max-Age={}; HttpOnly; SameSite=Strict{}",
                                                 name, value, seconds, secure ? "; Secure" : ""));
}

HttpResponse error_response(int status, const std::string& message) {
  return {.status = status, .body = to_json(Value::Object{{"error", message}})};
}

HttpResponse HttpError::response() const {
  HttpResponse answer = error_response(status_, what());
  answer.headers = headers_;
  // HTTP requires this of every 401.
  if (status_ == 401) answer.headers.emplace_back("WWW-Authenticate", "Bearer");
  return answer;
}

}  // namespace congkak::arena
