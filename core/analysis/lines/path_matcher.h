#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/analysis/lines/ledger.h"
#include "core/base/hash.h"

namespace jitlens::analysis {

/// Whether `name` fits one of the alternatives of a SlowPath's pattern.
bool fits_pattern(std::string_view pattern, std::string_view name);

/// What the groups of the path's `source` catch where the frame stands, with the whole match first. None if it is not
/// found there, or there is no source.
std::optional<std::vector<std::string>> source_match(const Recording& recording, const catalogue::SlowPath& path,
                                                     StackId frame);

/// The nearest line of that file in which `expression` is found: above `from` if there is one, and else below it.
std::optional<Position> nearest_match(const Recording& recording, Position from, const std::string& expression);

/// Looks charges up in the catalogue of a Recording's runtime.
class PathMatcher {
 public:
  /// No runtime's catalogue may be longer.
  static constexpr std::size_t kMostPaths = 256;

  explicit PathMatcher(const Recording& recording);

  /// The first entry that fits, or null. Unless `reads_source`, entries that ask for source do not fit.
  const catalogue::SlowPath* path_of(const Charge& charge, bool reads_source);
  /// Whether an entry names this function of a dependency.
  bool is_slow_dependency(std::string_view function) const;

 private:
  using Paths = std::bitset<kMostPaths>;
  /// The entries whose two patterns one name fits.
  struct Fits {
    Paths frames;
    Paths under;
  };

  const Fits& fits_of(std::string_view name);

  const Recording& recording_;
  std::span<const catalogue::SlowPath> paths_;
  Paths for_own_code_;
  Paths for_any_depth_;
  HashMap<std::string_view, Fits> by_name_;
  std::map<std::tuple<std::size_t, const char*, Position>, bool>
      in_source_;  // By entry, and where the line's text starts.
};

}  // namespace jitlens::analysis
