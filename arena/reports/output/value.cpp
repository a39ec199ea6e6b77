#include "arena/reports/output/value.hpp"

#include <cmath>

#include <nlohmann/json.hpp>

namespace congkak::arena {
namespace {

void append_scalar(std::string& text, const nlohmann::json& scalar) {
  text += scalar.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

/// Writes piece by piece. Converting to one nlohmann::json first would double a large value's
/// memory.
void append_json(std::string& text, const Value& value) {
  if (const auto* list = value.as<Value::List>()) {
    text += '[';
    for (const Value& item : *list) {
      if (&item != list->data()) text += ',';
      append_json(text, item);
    }
    text += ']';
  } else if (const auto* object = value.as<Value::Object>()) {
    text += '{';
    for (const Member& member : *object) {
      if (&member != object->data()) text += ',';
      append_scalar(text, member.key);
      text += ':';
      append_json(text, member.value);
    }
    text += '}';
  } else if (const auto* whole = value.as<std::int64_t>()) {
    text += std::to_string(*whole);
  } else if (const auto* real = value.as<double>()) {
    append_scalar(text, *real);
  } else if (const auto* words = value.as<std::string>()) {
    append_scalar(text, *words);
  } else if (const auto* truth = value.as<bool>()) {
    append_scalar(text, *truth);
  } else if (const auto* json = value.as<WrittenJson>()) {
    text += json->text;
  } else {
    text += "null";
  }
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
Value::Value(WrittenJson json) : data_(std::move(json)) {}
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
  std::string text;
  append_json(text, value);
  return text;
}

}  // namespace congkak::arena
