#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace congkak::arena {

struct Member;

/// JSON text that was made once and is sent many times. to_json() copies it as it is; other formats
/// cannot show it.
struct WrittenJson {
  std::string text;
};

/// Data on its way to the user, in the shapes that JSON has.
class Value {
 public:
  using List = std::vector<Value>;
  using Object = std::vector<Member>;
  using Data = std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Object,
                            WrittenJson>;

  Value();
  Value(bool truth);
  Value(std::int64_t number);
  template <std::integral T>
  Value(T number) : Value(static_cast<std::int64_t>(number)) {}
  Value(double number);
  Value(std::string text);
  Value(std::string_view text);
  Value(const char* text);
  Value(List list);
  Value(Object object);
  Value(WrittenJson json);
  template <typename T>
  Value(const std::optional<T>& maybe) : Value(maybe ? Value(*maybe) : Value()) {}

  // Defined in the .cpp file, because the variant's copy and move are slow to compile.
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  template <typename T>
  const T* as() const {
    return std::get_if<T>(&data_);
  }

 private:
  Data data_;
};

struct Member {
  std::string key;
  Value value;
};

template <typename Range>
Value list_of(const Range& items) {
  return Value::List(items.begin(), items.end());
}

/// `number` to so many decimals, so that JSON does not claim a precision that is not there.
Value rounded(std::optional<double> number, int decimals);

/// One line of ASCII. Invalid UTF-8 becomes U+FFFD.
std::string to_json(const Value& value);

}  // namespace congkak::arena
