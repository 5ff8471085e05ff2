#include "tests/support/made_profile.h"

#include <nlohmann/json.hpp>

#include <map>

#include "core/base/text.h"

namespace jitlens::test {
namespace {

nlohmann::ordered_json profile_node(std::size_t id, std::string_view frame) {
  const std::string name = replace_all(take_until(frame, '@'), "_", " ");
  const auto take_ordinal = [&] {
    const int ordinal = parse_integer<int>(after_last(frame, ':')).value_or(0);
    frame = frame.substr(0, frame.rfind(':'));
    return ordinal - 1;
  };
  const int column = take_ordinal();
  const int line = take_ordinal();
  return {{"id", id},
          {"callFrame", {{"functionName", name}, {"url", frame}, {"lineNumber", line}, {"columnNumber", column}}},
          {"hitCount", 0}};
}

}  // namespace

std::string made_profile(const std::vector<SampledStack>& stacks) {
  nlohmann::ordered_json nodes = nlohmann::ordered_json::array({profile_node(1, "(root)")});
  std::map<std::pair<std::size_t, std::string_view>, std::size_t> ids;
  std::vector<std::size_t> samples;
  for (const SampledStack& stack : stacks) {
    std::size_t id = 1;
    for (const std::string_view frame : split(stack.frames, ' ')) {
      const auto [known, is_new] = ids.emplace(std::pair(id, frame), nodes.size() + 1);
      if (is_new) {
        nodes[id - 1]["children"].push_back(known->second);
        nodes.push_back(profile_node(known->second, frame));
      }
      id = known->second;
    }
    nodes[id - 1]["hitCount"] = nodes[id - 1]["hitCount"].get<int>() + stack.samples;
    if (stack.line > 0) nodes[id - 1]["positionTicks"].push_back({{"line", stack.line}, {"ticks", stack.samples}});
    samples.insert(samples.end(), stack.samples, id);
  }
  return nlohmann::ordered_json{{"nodes", nodes},
                                {"startTime", 5000},
                                {"endTime", 5000 + 1000 * samples.size()},
                                {"samples", samples},
                                {"timeDeltas", std::vector(samples.size(), 1000)}}
      .dump();
}

}  // namespace jitlens::test
