#include "arena/reports/output/value.hpp"

#include <cmath>

#include <nlohmann/json.hpp>

namespace congkak::arena {
namespace {

nlohmann::ordered_json as_json(const Value& value) {
  if (const auto* truth = value.as<bool>()) return *truth;
  if (const auto* number = value.as<std::int64_t>()) return *number;
  if (const auto* number = value.as<double>()) return *number;
  if (const auto* text = value.as<std::string>()) return *text;
  nlohmann::ordered_json json;
  if (const auto* list = value.as<Value::List>()) {
    json = nlohmann::ordered_json::array();
    for (const auto& item : *list) json.push_back(as_json(item));
  } else if (const auto* object = value.as<Value::Object>()) {
    json = nlohmann::ordered_json::object();
    for (const auto& member : *object) json[member.key] = as_json(member.value);
  }
  return json;
}

}  // namespace

Value::Value() = default;
Value::Value(bool truth) : data_(truth) {}
Value::Value(std::int64_t number) : data_(number) {}
Value::Value(double number) : data_(number) {}
Value::Value(std::string text) : data_(std::move(text)) {}
Value::Value(std::string_view text) : data_(std::string(text)) {}
Value::Value(const char* text) : data_(std::string(text)) {}
Value::Value(List list) : data_(std::move(list)) {}
Value::Value(Object object) : data_(std::move(object)) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

Value rounded(std::optional<double> number, int decimals) {
  if (!number || !std::isfinite(*number)) return {};
  const double scale = std::pow(10.0, decimals);
  return std::round(*number * scale) / scale + 0.0;  // adding zero turns -0 into 0
}

std::string to_json(const Value& value) {
  return as_json(value).dump(-1, ' ', true, nlohmann::ordered_json::error_handler_t::replace);
}

}  // namespace congkak::arena
