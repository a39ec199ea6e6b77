#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace congkak::arena {

/// The values of a command line or of a URL's query, by name. Bad values throw InputError.
class Arguments {
 public:
  void set(const std::string& name, std::vector<std::string> values);

  bool has(const std::string& name) const;
  std::optional<std::string> text(const std::string& name) const;
  /// Of a parameter that is required.
  const std::string& operator[](const std::string& name) const;
  /// Of a parameter that is repeated.
  std::vector<std::string> all(const std::string& name) const;
  std::optional<std::int64_t> integer(const std::string& name, std::int64_t least,
                                      std::int64_t most) const;
  std::optional<double> real(const std::string& name, double least, double most) const;
  /// The value's index in `words`.
  std::optional<int> one_of(const std::string& name, const std::vector<std::string>& words) const;

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

}  // namespace congkak::arena
