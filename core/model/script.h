#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "core/base/lazy.h"
#include "core/base/result.h"
#include "core/model/ids.h"
#include "core/model/source_text.h"

namespace jitlens {

class SourceMap;

/// Whose code something is, from the most to the least interesting.
enum class Owner : std::uint8_t { User, Dependency, Runtime };

/// A source file, a script without one (eval), or an original that a source map names.
struct Script {
  std::string_view name;  ///< A whole path, or the logged name where that is no path.
  Owner owner = Owner::User;
  /// Always set. The error says why there is no text and what would find it.
  Lazy<Result<SourceText>> text;
  std::shared_ptr<const SourceMap> source_map;  ///< Only for generated code whose map was found.
  bool has_borrowed_name = false;               ///< The program made it while it ran, and gave it the name of a file.
  ScriptId generated;                           ///< Only for an original: the first script that was made from it.
};

inline constexpr std::string_view kAsItRan = " (as it ran)";

/// The name for text that ran under the name of a file which reads otherwise, so that nobody takes its lines for the
/// file's.
inline std::string as_it_ran(std::string_view name) {
  return std::string(name).append(kAsItRan);
}

/// A script's name without that addition.
constexpr std::string_view logged_name(std::string_view name) {
  return name.ends_with(kAsItRan) ? name.substr(0, name.size() - kAsItRan.size()) : name;
}

}  // namespace jitlens
