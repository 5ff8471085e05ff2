#include "platform/linux/preload/own_code.h"

#include <search.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>

#include "core/base/text.h"
#include "platform/linux/preload/recording.h"

namespace jitlens::preload {
namespace {

bool is_runners_process = false;
bool has_begun = false;
/// A tree of tsearch, with a hash of the name of each script that a runner had loaded by then.
void* runners_scripts = nullptr;

int compare_hashes(const void* one, const void* other) {
  return static_cast<int>(std::less()(other, one)) - static_cast<int>(std::less()(one, other));
}

void* hash_of(std::string_view name) {
  constexpr std::uint64_t kPrime = 0x100000001b3;
  std::uint64_t hash = 1;
  for (const char byte : name) hash = (hash ^ static_cast<unsigned char>(byte)) * kPrime;
  return std::bit_cast<void*>(hash);
}

/// A function's record ends with "NAME SCRIPT:LINE:COLUMN,ADDRESS,MARK". Empty for other code, and for `eval`.
std::string_view script_in(std::string_view record) {
  if (record.starts_with("code-creation,RegExp,")) return {};
  std::size_t start = std::string_view::npos;
  for (const std::string_view opening : {" node:", " /", " file:", " [eval]", " [stdin]"})
    start = std::min(start, record.find(opening));
  const std::size_t end = record.rfind(':', record.rfind(':') - 1);
  return start < end && end != std::string_view::npos ? std::string_view(&record[start + 1], end - start - 1) : "";
}

bool is_programs(std::string_view script) {
  return !script.starts_with("node:") &&
         (!is_runners_process || (!contains(script, "/node_modules/") && !contains(script, ".config.")));
}

}  // namespace

void note_whether_runner(std::span<char*> words) {
  const auto is_runners = [](std::string_view word) {
    return std::ranges::any_of(std::array{"/jest", "/vitest", "/tinypool/"}, [&](std::string_view name) {
      const std::size_t at = word.find(name);
      const std::string_view folder(word.data(), std::min(at, word.size()));
      return at != std::string_view::npos && (folder.ends_with("node_modules") || folder.ends_with("/.bin"));
    });
  };
  is_runners_process = std::ranges::any_of(words, is_runners);
  if (is_runners_process) report_letter(kRunnerLetter);
}

bool is_runner() {
  return is_runners_process;
}

bool has_program_begun() {
  return has_begun;
}

bool wants_source_for(std::string_view record) {
  const std::string_view script = script_in(record);
  if (script.empty()) return true;
  if (!has_begun && is_programs(script)) {
    has_begun = true;
    if (is_runners_process) report_letter(kProgramLetter);
  }
  // The marks of Maglev and TurboFan.
  if (record.find_first_of("+*", record.rfind(',')) != std::string_view::npos) return true;
  if (script.starts_with("node:")) return false;
  if (!has_begun) ::tsearch(hash_of(script), &runners_scripts, compare_hashes);
  return ::tfind(hash_of(script), &runners_scripts, compare_hashes) == nullptr;
}

}  // namespace jitlens::preload
