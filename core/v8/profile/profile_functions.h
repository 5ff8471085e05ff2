#pragma once

#include <string_view>
#include <tuple>
#include <vector>

#include "core/model/read_options.h"
#include "core/model/recording.h"
#include "core/v8/profile/profile_json.h"

namespace jitlens::v8 {

/// Finds the functions of profiles among those that a log has named, and adds the others with their scripts.
class ProfileFunctions {
 public:
  explicit ProfileFunctions(Recording& recording);

  /// None for native code.
  FunctionId function_of(const ProfileNode& node);
  /// A profile holds no source, so the added scripts get their text and their source maps from disk.
  void read_sources(const ReadOptions& options);
  /// Once all stacks are there.
  void resolve();

 private:
  using Point = std::tuple<std::string_view, std::uint32_t, std::uint32_t>;

  bool is_named(FunctionId id, std::string_view name) const;

  Recording& recording_;
  std::size_t logged_scripts_;
  std::size_t logged_functions_;
  HashMap<std::string_view, ScriptId> scripts_;
  HashMap<Point, std::vector<FunctionId>> functions_;
};

}  // namespace jitlens::v8
