#include "core/analysis/lines/path_matcher.h"

#include <algorithm>
#include <mutex>

#include "core/analysis/runtime_rules.h"
#include "core/base/regex.h"
#include "core/base/text.h"
#include "core/model/source_names.h"

namespace jitlens::analysis {
namespace {

bool fits_alternative(std::string_view pattern, std::string_view name) {
  const std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == name;
  if (!take_prefix(name, take_until(pattern, '*'))) return false;
  while (contains(pattern, "*")) {
    const std::string_view part = take_until(pattern, '*');
    const std::size_t at = name.find(part);
    if (at == std::string_view::npos) return false;
    name.remove_prefix(at + part.size());
  }
  return name.ends_with(pattern);
}

// A minified line can be a whole program, of which only the part around the column is this statement.
std::string_view source_at(const Recording& recording, Position position) {
  constexpr std::size_t kReach = 160;
  const SourceText* const text = recording.text_at(position);
  // Advice quotes the source, and code that was put together for `eval` can hold data of the run.
  if (text == nullptr || (recording.source_names && is_evaluated(recording.scripts[position.script]))) return {};
  const std::size_t index = position.line - text->origin().line;
  const std::size_t column = text->byte_at({position.line, std::max(position.column, 1U)}) - text->line_start(index);
  return trim(text->line_at(index).substr(column - std::min(column, kReach), 2 * kReach));
}

std::string_view source_around(const Recording& recording, Position position) {
  constexpr std::size_t kLines = 4;
  constexpr std::size_t kReach = 500;
  const SourceText& text = *recording.text_at(position);
  const std::size_t index = position.line - text.origin().line;
  const std::size_t byte = text.byte_at({position.line, std::max(position.column, 1U)});
  const std::size_t first = std::max(text.line_start(index - std::min(index, kLines)), byte - std::min(byte, kReach));
  const std::size_t end =
      index + kLines + 1 < text.line_count() ? text.line_start(index + kLines + 1) : text.text().size();
  return text.text().substr(first, std::min(end, byte + kReach) - first);
}

// Compiling takes far longer than searching a line.
const Regex& compiled(std::string_view expression) {
  static std::mutex mutex;
  static std::map<std::string, Regex, std::less<>> known;
  const std::scoped_lock lock(mutex);
  const auto found = known.find(expression);
  return (found != known.end() ? found : known.emplace(expression, Regex(expression)).first)->second;
}

}  // namespace

bool fits_pattern(std::string_view pattern, std::string_view name) {
  take_prefix(pattern, "^");
  while (!pattern.empty()) {
    if (fits_alternative(take_until(pattern, '|'), name)) return true;
  }
  return false;
}

std::optional<std::vector<std::string>> source_match(const Recording& recording, const catalogue::SlowPath& path,
                                                     StackId frame) {
  const Position position = location_of_frame(recording, frame).shown();
  const std::string_view line = source_at(recording, position);
  for (std::size_t from = 0; from < line.size();) {
    const std::optional<Regex::Groups> match = compiled(path.source).search(line, from);
    if (!match) break;
    std::string nearby(path.nearby);
    for (std::size_t group = 1; group < match->size(); ++group)
      nearby = replace_all(nearby, "{" + std::to_string(group) + "}", Regex::escaped((*match)[group]));
    if (nearby.empty() || Regex(nearby).search(source_around(recording, position)))
      return std::vector<std::string>(match->begin(), match->end());
    from = std::max(from + 1, static_cast<std::size_t>(match->front().end() - line.begin()));
  }
  return std::nullopt;
}

std::optional<Position> nearest_match(const Recording& recording, Position from, const std::string& expression) {
  constexpr std::size_t kLongestLine = 300;
  const SourceText* const text = recording.text_at(from);
  if (text == nullptr) return std::nullopt;
  const Regex wanted(expression);
  std::optional<Position> nearest;
  for (std::size_t index = 0; index < text->line_count(); ++index) {
    const auto number = static_cast<std::uint32_t>(text->origin().line + index);
    if (nearest && number > from.line) break;
    const std::string_view line = text->line_at(index).substr(0, kLongestLine);
    if (wanted.search(line)) nearest = {.script = from.script, .line = number};
  }
  return nearest;
}

PathMatcher::PathMatcher(const Recording& recording) : recording_(recording), paths_(recording.rules->slow_paths()) {
  for (std::size_t index = 0; index < paths_.size(); ++index) {
    for_own_code_.set(index, paths_[index].frames.empty());
    for_any_depth_.set(index, !paths_[index].frames.starts_with('^'));
  }
}

const PathMatcher::Fits& PathMatcher::fits_of(std::string_view name) {
  const auto [known, is_new] = by_name_.try_emplace(name);
  for (std::size_t index = 0; is_new && index < paths_.size(); ++index) {
    known.value().frames[index] = fits_pattern(paths_[index].frames, name);
    known.value().under[index] = paths_[index].under.empty() || fits_pattern(paths_[index].under, name);
  }
  return known->second;
}

const catalogue::SlowPath* PathMatcher::path_of(const Charge& charge, bool reads_source) {
  const auto& stacks = recording_.profile.stacks;
  Paths seen;
  Paths fitting = charge.call ? Paths() : for_own_code_;
  const auto pass = [&](std::string_view name, bool is_outermost) {
    if (name.empty()) return;
    const Fits& fits = fits_of(name);
    seen |= is_outermost ? fits.frames : fits.frames & for_any_depth_;
    fitting |= seen & fits.under;
  };
  pass(recording_.rules->operation_at(recording_, stacks[charge.stack]), !charge.call);
  for (StackId frame = charge.stack; frame != charge.line; frame = stacks[frame].parent)
    pass(stacks[frame].function ? recording_.functions[stacks[frame].function].name : stacks[frame].label,
         frame == charge.call);

  for (std::size_t index = 0; index < paths_.size(); ++index) {
    if (!fitting[index]) continue;
    const catalogue::SlowPath& path = paths_[index];
    const bool has_test = path.holds != nullptr || path.blames != nullptr;
    // On a cold line, the frames alone are enough to tell the kind of cost.
    if (path.source.empty() && (!has_test || (!reads_source && !path.frames.empty() && path.blames == nullptr)))
      return &path;
    if (!reads_source) continue;
    const Position at = location_of_frame(recording_, charge.line).shown();
    // A search of the line gives the same at each of its columns.
    const char* const line = source_at(recording_, at).data();
    const auto [known, is_new] = in_source_.try_emplace({index, line, has_test ? at : Position()});
    if (is_new) {
      known->second = (path.source.empty() || source_match(recording_, path, charge.line)) &&
                      (path.holds == nullptr || path.holds(recording_, charge.line)) &&
                      (path.blames == nullptr || !path.blames(recording_, charge.line).empty());
    }
    if (known->second) return &path;
  }
  return nullptr;
}

bool PathMatcher::is_slow_dependency(std::string_view function) const {
  return std::ranges::any_of(paths_, [&](const catalogue::SlowPath& path) {
    return path.is_in_dependency && fits_pattern(path.frames, function);
  });
}

}  // namespace jitlens::analysis
