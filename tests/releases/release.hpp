#pragma once

#include <cmath>
#include <filesystem>
#include <functional>
#include <map>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/arena.hpp"

namespace congkak::test {

/// A folder with the files that a release left, as make_fixture.py recorded them.
class Release : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    ASSERT_EQ(run({"tar", "-xzf", recorded("files.tar.gz")}, {.dir = arena.folder().path()}).status,
              0);
  }

  static std::string recorded(const std::string& name) {
    return source_file("tests/releases/" + std::string(GetParam()) + "/" + name);
  }

  Arena arena;
};

inline const auto kReleases = testing::Values("1");

/// Release 1 gave bots with equal results different ranks. This corrects each row that has such a
/// rank.
inline nlohmann::json with_shared_ranks(nlohmann::json outputs) {
  using nlohmann::json;
  std::map<std::pair<long, json>, json> corrected;
  const auto key_of = [](const json& row) {
    return std::pair(std::lround(row["elo"].get<double>()), row["rank"]);
  };
  const auto is_ranked = [](const json& row) {
    return row.is_object() && row.contains("rank") && row.value("elo", json()).is_number();
  };
  for (const json& one : outputs) {
    if (!one.contains("command") || one["command"][0] != "standings" || !one["output"].is_array())
      continue;
    const json* first_of_equals = nullptr;
    for (const json& row : one["output"]) {
      if (!is_ranked(row)) continue;
      if (first_of_equals == nullptr || (*first_of_equals)["elo"] != row["elo"])
        first_of_equals = &row;
      if (first_of_equals != &row) corrected[key_of(row)] = (*first_of_equals)["rank"];
    }
  }
  const std::function<void(json&)> correct = [&](json& value) {
    if (is_ranked(value) && corrected.contains(key_of(value)))
      value["rank"] = corrected[key_of(value)];
    if (value.is_structured()) std::for_each(value.begin(), value.end(), correct);
  };
  correct(outputs);
  return outputs;
}

/// Whether `now` has all that `then` has. Objects may have gained fields, and advice is not
/// compared.
inline void expect_kept(const nlohmann::json& then, const nlohmann::json& now,
                        const std::string& place) {
  if (then.is_object() && now.is_object()) {
    for (const auto& [key, value] : then.items()) {
      const std::string inner = std::string(place).append(".").append(key);
      ASSERT_TRUE(now.contains(key)) << inner;
      if (key != "warnings") expect_kept(value, now[key], inner);
    }
  } else if (then.is_array() && now.is_array()) {
    ASSERT_EQ(now.size(), then.size()) << place;
    for (std::size_t i = 0; i < then.size(); ++i)
      expect_kept(then[i], now[i], place + "[" + std::to_string(i) + "]");
  } else if (then.is_number_float() && now.is_number()) {
    EXPECT_NEAR(now.get<double>(), then.get<double>(), 1e-5) << place;
  } else {
    EXPECT_EQ(now, then) << place;
  }
}

}  // namespace congkak::test
