#pragma once

#include <map>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/arena.hpp"
#include "tests/support/make_archive.hpp"
#include "tests/support/shell_bot.hpp"

namespace congkak::test {

using Json = nlohmann::json;
using Words = std::vector<std::string>;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Bots that play their first legal hole, and tell `code` in an `info`.
inline std::string in_python(const std::string& code = "") {
  return R"(import sys
for line in sys.stdin:
    word, *pairs = line.split()
    field = dict(pair.split("=") for pair in pairs)
    if word == "congkak":
        print("ready", flush=True)
    if word == "go":
        print(f"info id={field['id']} code=)" +
         code + R"(\nmove id={field['id']} hole={field['legal'][0]}", flush=True)
)";
}

inline std::string in_c(const std::string& code = "") {
  return R"(#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
  for (char line[9999]; fgets(line, sizeof line, stdin); fflush(stdout)) {
    if (!strncmp(line, "congkak", 7)) puts("ready");
    if (strncmp(line, "go ", 3)) continue;
    int id = atoi(strstr(line, " id=") + 4);
    printf("info id=%d code=)" +
         code + R"(\nmove id=%d hole=%d\n", id, id, atoi(strstr(line, " legal=") + 7));
  }
})";
}

inline std::string in_java(const std::string& code = "") {
  return R"(public class Bot {
  public static void main(String[] arguments) {
    for (var in = new java.util.Scanner(System.in); in.hasNextLine();) {
      String line = in.nextLine();
      if (line.startsWith("congkak")) System.out.println("ready");
      if (line.startsWith("go ")) System.out.println(line.replaceAll("(?=.* (id=\\d+)).* legal=(\\d+).*", "info $1 code=)" +
         code + R"(\nmove $1 hole=$2"));
    }
  }
})";
}

inline std::string in_javascript(const std::string& code = "") {
  return R"(require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  if (line.startsWith("congkak")) console.log("ready");
  if (line.startsWith("go ")) console.log(line.replace(/(?=.* (id=\d+)).* legal=(\d+).*/, "info $1 code=)" +
         code + R"(\nmove $1 hole=$2"));
});)";
}

inline std::string in_rust(const std::string& code = "") {
  return R"(fn main() {
    for line in std::io::stdin().lines().map(|line| line.unwrap()) {
        let field = |key| line.split(key).nth(1).unwrap().split([' ', ',']).next().unwrap();
        if line.starts_with("congkak") { println!("ready"); }
        if line.starts_with("go ") { println!("info id={0} code=)" +
         code + R"(\nmove id={0} hole={1}", field(" id="), field(" legal=")); }
    }
})";
}

class Lecturer : public testing::Test, public Arena {
 protected:
  static constexpr const char* kSettings =
      "name: cup\nrules: holes=4,seeds=3\nopenings: {random: 2}\ntime: {move_ms: 60000, "
      "startup_ms: 60000}\n";

  /// Also when an entry is refused.
  Json json(Words words) const {
    words.insert(words.end(), {"--format", "json"});
    const Finished done = congkak(words);
    EXPECT_LE(done.status, 1) << done.err;
    return Json::parse(done.out);
  }

  static Words submitting(Words words) {
    words.insert(words.begin(), {"submit", "--move-ms", "60000", "--startup-ms", "60000"});
    return words;
  }

  Json submit_zip(const std::string& name, const std::vector<Packed>& files) const {
    return json(submitting({make_archive(folder() / (name + ".zip"), files)}));
  }

  static std::map<std::string, Json> by(const std::string& key, const Json& rows) {
    std::map<std::string, Json> found;
    for (const Json& row : rows) found[row[key]] = row;
    return found;
  }

  std::map<std::string, Json> grades() const {
    return by("team", json({"grades", "--config", "cup.yaml"}));
  }

  /// What its current version tells in a game.
  std::string code_of(const std::string& bot) const {
    ok({"match", "@" + bot, "congkak-bot-random", "--games", "2", "--move-ms", "60000", "--name",
        "of " + bot});
    return sql("SELECT DISTINCT info FROM answers WHERE bot = '" + bot + "'");
  }
};

}  // namespace congkak::test
