#include "arena/config/overrides.hpp"

#include <map>

#include "arena/config/settings.hpp"

namespace congkak::arena {

void apply_overrides(const std::vector<Override>& overrides, RunSpec& spec) {
  std::map<std::string, std::string> labels;
  std::map<std::string, YamlNode> sections;
  for (const auto& [label, section, key, value] : overrides) {
    labels[key] = label;
    if (!value) continue;
    sections[section].kind = YamlNode::Kind::map;
    sections[section].children.push_back(
        {.key = key, .value = std::make_shared<YamlNode>(YamlNode{YamlNode::Kind::text, *value})});
  }
  YamlNode top{.kind = YamlNode::Kind::map, .children = sections[""].children};
  for (const auto& [name, section] : sections) {
    if (!name.empty())
      top.children.push_back({.key = name, .value = std::make_shared<YamlNode>(section)});
  }
  std::vector<std::string> keys;
  keys.reserve(top.children.size());
  for (const auto& child : top.children) keys.push_back(child.key);
  const Source source(std::move(labels));
  read_settings(Section(Setting(source, top, "the settings", 0), keys), spec);
}

TimeControl parse_time_control(const std::string& text) {
  std::vector<Override> overrides;
  for (const auto field : split(text, ",")) {
    const auto parts = split(field, "=");
    overrides.push_back(
        {"the stored time", "time", std::string(parts.front()), std::string(parts.back())});
  }
  RunSpec spec;
  apply_overrides(overrides, spec);
  return spec.conditions.time;
}

}  // namespace congkak::arena
