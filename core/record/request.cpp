#include "core/record/request.h"

#include <algorithm>
#include <charconv>
#include <span>

#include "core/base/text.h"
#include "core/io/file.h"
#include "core/record/shell_words.h"

namespace jitlens::record {

bool is_java_name(std::string_view function) {
  return contains(function, "::");
}

std::vector<std::string> arguments_for(const Request& request) {
  std::vector<std::string> options;
  options.reserve(request.machine_code.size() + request.graphs.size());
  for (const std::string& function : request.machine_code) options.push_back("--asm=" + function);
  for (const std::string& function : request.graphs) options.push_back("--graphs=" + function);
  if (request.graph_level != kDefaultGraphLevel)
    options.push_back(fmt::format("--graph-level={}", request.graph_level));
  if (request.is_steady) options.emplace_back("--steady");
  if (request.is_full) options.emplace_back("--full");
  if (request.max_bytes != kDefaultMaxBytes) options.push_back(fmt::format("--max-size={}", request.max_bytes));
  if (request.after > 0) options.push_back(fmt::format("--after={}", request.after));
  if (request.length != kForever) options.push_back(fmt::format("--for={}", request.length));
  options.emplace_back("--");
  options.insert(options.end(), request.command.begin(), request.command.end());
  return options;
}

std::filesystem::path launch_folder(const std::filesystem::path& recording) {
  return recording / ".jitlens";
}

std::string to_text(const Provenance& provenance) {
  std::vector<std::string> words = arguments_for(provenance.request);
  words.insert(words.begin(), provenance.working_folder.string());
  return join_words(words) + '\n';
}

std::optional<Provenance> parse_provenance(std::string_view text) {
  const Result<std::vector<std::string>> words = split_words(text);
  if (!words || words->empty()) return std::nullopt;
  const auto options_end = std::find(words->begin() + 1, words->end(), "--");
  if (words->end() - options_end < 2) return std::nullopt;

  Provenance provenance{.request = {.command = {options_end + 1, words->end()}}, .working_folder = words->front()};
  Request& request = provenance.request;
  for (std::string_view option : std::span(words->begin() + 1, options_end)) {
    if (take_prefix(option, "--asm=")) {
      request.machine_code.emplace_back(option);
    } else if (take_prefix(option, "--graphs=")) {
      request.graphs.emplace_back(option);
    } else if (take_prefix(option, "--graph-level=")) {
      request.graph_level = parse_integer<int>(option).value_or(kDefaultGraphLevel);
    } else if (option == "--steady") {
      request.is_steady = true;
    } else if (option == "--full") {
      request.is_full = true;
    } else if (take_prefix(option, "--after=")) {
      std::from_chars(option.begin(), option.end(), request.after);
    } else if (take_prefix(option, "--for=")) {
      std::from_chars(option.begin(), option.end(), request.length);
    } else if (take_prefix(option, "--max-size=")) {
      request.max_bytes = parse_integer<std::uint64_t>(option).value_or(kDefaultMaxBytes);
    }
  }
  return provenance;
}

std::optional<Provenance> read_provenance(const std::filesystem::path& recording) {
  return parse_provenance(io::read_file(launch_folder(recording) / kProvenanceFile, limits::kMebibyte).value_or(""));
}

}  // namespace jitlens::record
