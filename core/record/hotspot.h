#pragma once

#include <set>

#include "core/model/read_options.h"
#include "core/record/files.h"
#include "core/record/request.h"
#include "core/record/system/preload.h"

// All that recording knows of JVMs, in the order in which it is needed. hotspot_blanking.h keeps secrets out of it.
namespace jitlens::record {

/// What `java -version` says.
struct JavaVersion {
  int feature = 0;  ///< 8, 17, 25. 0 if unknown.
  bool debug = false;

  static JavaVersion parse(std::string_view output);
};

/// They make a JVM log into `folder`, whose path must have no comma, space, quote or %.
/// Without machine code or graphs the flags suit every JDK from 8 on, whatever `version` says.
std::vector<std::string> hotspot_flags(const Request& request, const std::filesystem::path& folder,
                                       JavaVersion version);
/// The same for the JDK that the command is likely to run. Fails if that cannot write the graphs that are asked for.
/// `is_java` says that the command starts only JVMs, so that a bare name too means a method.
Result<std::vector<std::string>> jvm_flags(const Request& request, const std::filesystem::path& folder, bool is_java);

/// Blanks each JVM's log of a folder once, and early, so that a kill of this process leaves no value.
class LogBlanker {
 public:
  explicit LogBlanker(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Those that have their whole list of options by now.
  void blank_new() { blank(false); }
  /// Returns what went wrong.
  Notes blank_rest() { return blank(true); }

 private:
  Notes blank(bool also_unfinished);

  std::filesystem::path folder_;
  std::set<std::filesystem::path> blanked_;
};

/// The files in which the running JVMs of the folder still hold their compilations.
Paths parts_of_jvm_logs(const std::filesystem::path& folder);
/// Moves the logs of build tools aside with their samples, and completes the others. Returns how many
/// stay.
std::size_t collect_jvm_logs(const std::filesystem::path& folder, preload::State state, Notes& notes);
/// Moves all that JVMs wrote from `folder` into `subfolder`.
void move_jvm_files(const std::filesystem::path& folder, const std::filesystem::path& subfolder);

/// Copies the class files and sources of the methods that the logs name into the recording, except the JDK's.
Result<> keep_classes(const std::filesystem::path& folder, const ReadOptions& options);

}  // namespace jitlens::record
