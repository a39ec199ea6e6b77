#include "arena/web/http/messages.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include <fmt/format.h>

#include "arena/reports/output/value.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// A `%` without two hexadecimal digits stands for itself, as it does in a browser.
std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = 0;
    const bool escape =
        text[i] == '%' && text.size() - i > 2 &&
        std::from_chars(&text[i + 1], &text[i + 1] + 2, byte, 16).ptr == &text[i + 1] + 2;
    decoded += escape ? static_cast<char>(byte) : text[i];
    if (escape) i += 2;
  }
  return decoded;
}

std::pair<std::string_view, std::string_view> cut_at(std::string_view text, char separator) {
  const std::size_t at = text.find(separator);
  return {text.substr(0, at), at == std::string_view::npos ? "" : text.substr(at + 1)};
}

}  // namespace

std::optional<std::string> HttpRequest::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string> HttpRequest::cookie(const std::string& name) const {
  const std::string cookies = header("cookie").value_or("");
  for (const auto one : split(cookies, ";")) {
    if (const auto [key, value] = cut_at(one, '='); key == name) return percent_decoded(value);
  }
  return std::nullopt;
}

void HttpRequest::set_target(std::string_view target) {
  const auto [encoded_path, encoded_query] = cut_at(target.substr(0, target.find('#')), '?');
  path = percent_decoded(encoded_path);
  for (const auto pair : split(encoded_query, "&")) {
    std::string spaced(pair);
    std::ranges::replace(spaced, '+', ' ');
    const auto [key, value] = cut_at(spaced, '=');
    if (!key.empty()) query.emplace(percent_decoded(key), percent_decoded(value));
  }
}

void HttpResponse::set_cookie(const std::string& name, std::string_view value, std::int64_t seconds,
                              bool secure) {
  std::string encoded;
  for (const char letter : value) {
    const auto byte = static_cast<unsigned char>(letter);
    encoded += std::isalnum(byte) != 0 ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  headers.emplace_back("Set-Cookie",
                       fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Strict{}", name,
                                   encoded, seconds, secure ? "; Secure" : ""));
}

HttpResponse error_response(int status, const std::string& message) {
  return {.status = status, .body = to_json(Value::Object{{"error", message}})};
}

HttpResponse HttpError::response() const {
  HttpResponse answer = error_response(status_, what());
  answer.headers = headers_;
  return answer;
}

}  // namespace congkak::arena
