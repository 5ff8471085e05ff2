#include "core/model/source_names.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/model/recording.h"

namespace jitlens {
namespace {

// Whatever stands between two quotes counts as a string, which needs no parser and only ever adds text of the source.
std::vector<std::size_t> hashes_in(std::string_view text) {
  constexpr std::size_t kLongestString = 200;
  static constexpr std::array<bool, 256> kInName = [] {
    std::array<bool, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) table[byte] = is_name_byte(static_cast<char>(byte));
    return table;
  }();
  std::vector<std::size_t> hashes;
  // Most words repeat, and this small table drops them sooner than the set of all would.
  std::array<std::size_t, 1024> recent{};
  const auto add_part = [&](std::size_t begin, std::size_t end) {
    const std::size_t hash = std::hash<std::string_view>{}(text.substr(begin, end - begin));
    if (std::exchange(recent[hash % recent.size()], hash) != hash) hashes.push_back(hash);
  };
  std::size_t word = 0;
  std::size_t after_quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (kInName[static_cast<unsigned char>(byte)]) continue;
    if (word < at) add_part(word, at);
    word = at + 1;
    if (byte != '"' && byte != '\'' && byte != '`') continue;
    if (at - after_quote <= kLongestString) add_part(after_quote, at);
    after_quote = at + 1;
  }
  add_part(word, text.size());
  return hashes;
}

// A bundle can have many megabytes.
std::vector<std::string_view> pieces_of(std::string_view text) {
  constexpr std::size_t kPieceBytes = std::size_t{256} * 1024;
  std::vector<std::string_view> pieces;
  for (; !text.empty(); text.remove_prefix(pieces.back().size()))
    pieces.push_back(text.substr(0, text.find('\n', kPieceBytes)));
  return pieces;
}

void add_words(std::string_view text, HashSet<std::size_t>& hashes) {
  const std::vector<std::string_view> pieces = pieces_of(text);
  std::vector<std::vector<std::size_t>> found(pieces.size());
  // The caller holds a lock, so this thread must take up no other task that may want it.
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(std::size_t{0}, pieces.size(),
                      [&](std::size_t piece) { found[piece] = hashes_in(pieces[piece]); });
  });
  for (const std::vector<std::size_t>& more : found) {
    for (const std::size_t hash : more) hashes.insert(hash);
  }
}

}  // namespace

bool is_evaluated(const Script& script) {
  if (script.has_borrowed_name) return true;
  if (script.generated || is_one_of(script.name, {"[eval]", "[stdin]", "(WebAssembly)"})) return false;
  // A runtime logs a file by its whole path or URL. Any other name was made up, as `vm` and `sourceURL` allow.
  return script.name.starts_with("data:") || script.name.find_first_of("/\\:") == std::string_view::npos;
}

// An original adds no property names to those of the script that was made from it.
bool is_programs_source(const Script& script) {
  return script.owner != Owner::Runtime && !script.generated && !is_evaluated(script);
}

bool stands_in_source(const Recording& recording, std::string_view name) {
  if (!recording.source_names) return true;
  if (name.ends_with(')') && take_prefix(name, "Symbol(")) {
    name.remove_suffix(1);
    // `Symbol.match` and its like are described by the expression that names them.
    take_prefix(name, "Symbol.");
  }
  if (name.empty()) return true;
  return recording.source_names->in_source.contains(recording, name);
}

bool is_spelled_or_implied(const Recording& recording, std::string_view accessed) {
  return is_one_of(accessed, {"next", "done", "value", "return", "throw", "prototype", "Symbol(Symbol.iterator)",
                              "Symbol(Symbol.asyncIterator)"}) ||
         stands_in_source(recording, accessed);
}

bool stands_only_in_evaluated_code(const Recording& recording, std::string_view name) {
  return recording.source_names && recording.source_names->in_evaluated_code.contains(recording, name) &&
         !stands_in_source(recording, name);
}

bool WordIndex::contains(const Recording& recording, std::string_view word) {
  const std::scoped_lock lock(mutex_);
  if (!std::exchange(started_, true)) {
    unread_ = recording.scripts.ids_where(
        [&](ScriptId id) { return covers_(recording.scripts[id]) && !read_ahead_.contains(id); });
    // Most names are in the user's own scripts, which are small.
    std::ranges::stable_sort(unread_, std::greater(), [&](ScriptId id) { return recording.scripts[id].owner; });
  }
  const std::size_t hash = std::hash<std::string_view>{}(word);
  for (; !hashes_.contains(hash); unread_.pop_back()) {
    if (unread_.empty()) return false;
    if (const Result<SourceText>& text = recording.scripts[unread_.back()].text.get()) add_words(text->text(), hashes_);
  }
  return true;
}

void WordIndex::read_ahead(ScriptId script, std::string_view text, const std::atomic<bool>& is_late) {
  const std::scoped_lock lock(mutex_);
  for (const std::string_view piece : pieces_of(text)) {
    if (is_late) return;
    add_words(piece, hashes_);
  }
  read_ahead_.insert(script);
}

SourceNames::SourceNames() : in_source(is_programs_source), in_evaluated_code(is_evaluated) {}

}  // namespace jitlens
