#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jitlens::record {

inline constexpr int kDefaultGraphLevel = 2;
inline constexpr std::uint64_t kDefaultMaxBytes = 1'000'000'000;
inline constexpr double kForever = std::numeric_limits<double>::infinity();

/// What to record.
struct Request {
  std::vector<std::string> command;
  std::vector<std::string> machine_code;       ///< Functions: "total", "Cart::total", "parse*".
  std::vector<std::string> graphs;             ///< Likewise.
  int graph_level = kDefaultGraphLevel;        ///< How many of C2's phases are kept, from 1 to 6.
  bool is_steady = false;                      ///< A JVM waits for each compilation, so that two runs compile alike.
  bool is_full = false;                        ///< V8 logs all that it can, whatever that costs.
  std::uint64_t max_bytes = kDefaultMaxBytes;  ///< Past this, the logs get only samples.
  // The window of time that is sampled, in seconds. Where one is infinite, only a signal moves on.
  double after = 0;
  double length = kForever;

  bool has_window() const { return after > 0 || length != kForever; }
  std::string program_name() const { return std::filesystem::path(command.front()).filename(); }
  bool operator==(const Request&) const = default;
};

/// "Class::method" can only be Java. A bare name may be either.
bool is_java_name(std::string_view function);

/// What follows `jitlens record` to ask for it.
std::vector<std::string> arguments_for(const Request& request);

/// How a recording was made.
struct Provenance {
  Request request;
  std::filesystem::path working_folder;

  bool operator==(const Provenance&) const = default;
};

/// Whether they run one command in one place, whatever else they keep.
inline bool is_same_program(const Provenance& one, const Provenance& other) {
  return one.request.command == other.request.command && one.working_folder == other.working_folder;
}

/// The subfolder of a recording with what is not a log.
std::filesystem::path launch_folder(const std::filesystem::path& recording);
std::string to_text(const Provenance& provenance);
std::optional<Provenance> parse_provenance(std::string_view text);
inline constexpr const char* kProvenanceFile = "command";
/// None unless `jitlens record` made the folder. Anyone may have written it: show it, and run it only when told to.
std::optional<Provenance> read_provenance(const std::filesystem::path& recording);

}  // namespace jitlens::record
