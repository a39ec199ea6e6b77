#pragma once

#include <cmath>
#include <filesystem>
#include <functional>
#include <map>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/arena.hpp"

namespace congkak::test {

/// Gives each row of a list the `place` of the row before, if the two are equal in `merits`.
inline void share_places(nlohmann::json& rows, const char* place,
                         const std::vector<const char*>& merits) {
  for (std::size_t i = 1; i < rows.size(); ++i) {
    const auto is_level = [&](const char* key) {
      return rows[i].contains(key) && rows[i][key] == rows[i - 1][key];
    };
    if (rows[i].contains(place) && std::ranges::all_of(merits, is_level))
      rows[i][place] = rows[i - 1][place];
  }
}

/// Release 1 gave bots with equal results different ranks and places. This corrects them.
inline nlohmann::json with_shared_ranks(nlohmann::json outputs) {
  using nlohmann::json;
  const std::function<void(json&)> correct = [&](json& value) {
    if (value.is_array()) {
      share_places(value, "rank", {"tournament", "elo"});
      share_places(value, "rank", {"group", "elo"});
      share_places(value, "place", {"points", "buchholz"});
    }
    if (value.is_structured()) std::for_each(value.begin(), value.end(), correct);
  };
  correct(outputs);
  // These were sorted by their rank.
  for (json& one : outputs) {
    if (one.value("command", json()).dump().find("FROM standings ORDER BY") == std::string::npos)
      continue;
    std::ranges::sort(one["output"].get_ref<json::array_t&>(), {}, [](const json& row) {
      return json{row["tournament"], row["rank"], row["bot"]};
    });
  }
  return outputs;
}

/// Release 2 listed a hosted ladder as a league, and graded Tupai without a word about the upload
/// that it has in the queue.
inline void correct_release_2(nlohmann::json& value) {
  if (value.is_object() && value.contains("beats") && value["team"] == "Tupai") {
    value["reason"] = value["reason"].get<std::string>() +
                      "; an upload has not been checked yet; `congkak run` or the host checks it";
  }
  if (value.is_object() && value.value("name", nlohmann::json()).dump().ends_with("/ladder\"")) {
    for (const char* key : {"format", "kind"}) {
      if (value.contains(key) && value[key] == "league") value[key] = "ladder";
    }
  }
  if (value.is_structured()) std::for_each(value.begin(), value.end(), correct_release_2);
}

/// Whether `now` has all that `then` has. Objects may have gained fields, and advice is not
/// compared. Releases 1 and 2 were too sure of their ratings, so doubt may have grown.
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
  } else if (then.is_number() && now.is_number() && place.ends_with("error")) {
    EXPECT_GE(now.get<double>(), then.get<double>() - 1e-5) << place;
  } else if (then.is_number() && now.is_number() && place.ends_with(".los")) {
    EXPECT_LE(std::abs(now.get<double>() - 0.5), std::abs(then.get<double>() - 0.5) + 1e-5)
        << place;
  } else if (then.is_number_float() && now.is_number()) {
    EXPECT_NEAR(now.get<double>(), then.get<double>(), 1e-5) << place;
  } else if (place.ends_with(".deadline") && then.is_string()) {
    // 23:59:59 is now written 23:59, which lasts through that minute.
    std::string deadline = then;
    if (deadline.compare(16, 3, ":59") == 0) deadline.erase(16, 3);
    EXPECT_EQ(now, deadline) << place;
  } else {
    EXPECT_EQ(now, then) << place;
  }
}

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

  /// What the release answered. `kind` is "command", "route" (of `serve`), "host" or "resumed".
  static std::vector<nlohmann::json> outputs_of(const char* kind) {
    nlohmann::json all = nlohmann::json::parse(contents(recorded("outputs.json")));
    if (GetParam() == std::string_view("1")) all = with_shared_ranks(all);
    if (GetParam() == std::string_view("2")) correct_release_2(all);
    auto outputs = all.get<std::vector<nlohmann::json>>();
    std::erase_if(outputs, [&](const nlohmann::json& one) { return !one.contains(kind); });
    return outputs;
  }

  Arena arena;
};

inline const auto kReleases = testing::Values("1", "2");

}  // namespace congkak::test
