#include "core/v8/log/script_table.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/model/source_names.h"
#include "core/v8/sources/script_names.h"

namespace jitlens::v8 {
namespace {

WrittenName name_starting(std::string_view text) {
  const bool is_new = take_prefix(text, "new ");
  const auto* const end = std::ranges::find_if_not(text, is_name_byte);
  return {.name = {text.begin(), end}, .is_called = is_new || (end != text.end() && *end == '(')};
}

}  // namespace

ScriptTable::ScriptTable(Recording& recording, const ReadOptions& options)
    : recording_(recording), source_maps_(options) {}

ScriptId ScriptTable::add_row(std::string_view path) {
  texts_.add({});
  return latest_by_name_[path] = recording_.scripts.add({.name = path, .owner = sources::script_owner(path)});
}

ScriptId ScriptTable::add(std::string_view name, std::shared_ptr<SourceText> text) {
  constexpr std::size_t kComparedFirst = 4096;
  const std::string_view path = recording_.strings.intern(sources::script_path(name));
  const std::string_view source = text->text();
  // Hashing megabytes is left to the few scripts that start alike.
  const auto [alike, is_first] = by_likeness_.try_emplace({path, source.size(), source.substr(0, kComparedFirst)});
  if (const ScriptId first = std::exchange(alike.value(), {})) by_text_[{path, texts_[first].text->text()}] = first;
  ScriptId& known = is_first ? alike.value() : by_text_[{path, source}];
  if (known) return latest_by_name_[path] = known;
  // `jitlens record` logs the text of some scripts only once they are hot.
  const auto named = latest_by_name_.find(path);
  const bool comes_late = named != latest_by_name_.end() && !texts_[named->second].text;
  const ScriptId id = known = comes_late ? named->second : add_row(path);
  texts_[id].text = std::move(text);
  source_maps_.request(id, path, source);
  return id;
}

ScriptId ScriptTable::named(std::string_view name) {
  const std::string_view path = recording_.strings.intern(sources::script_path(name));
  const auto known = latest_by_name_.find(path);
  return known != latest_by_name_.end() ? known->second : add_row(path);
}

FunctionId ScriptTable::function(std::string_view name, Position position) {
  name = recording_.strings.intern(name);
  FunctionId& id = functions_[{position.script, position.line, position.column, name}];
  if (!id) id = recording_.functions.add({.name = name, .location = {.logged = position}});
  return id;
}

const SourceText* ScriptTable::text(ScriptId script) const {
  return texts_.contains(script) ? texts_[script].text.get() : nullptr;
}

Position ScriptTable::position_at(ScriptId script, std::uint32_t utf16_offset) const {
  const SourceText* const source = text(script);
  if (source == nullptr) return {};
  const SourceText::Point point = source->point_at(source->byte_at_utf16(utf16_offset));
  return {.script = script, .line = point.line, .column = point.column};
}

WrittenName ScriptTable::written_at(ScriptId script, std::uint32_t utf16_offset) const {
  constexpr std::size_t kLongestName = 200;
  const SourceText* const source = text(script);
  return source != nullptr ? name_starting(source->text().substr(source->byte_at_utf16(utf16_offset), kLongestName))
                           : WrittenName();
}

WrittenName ScriptTable::written_at(Position position) const {
  const SourceText* const source = text(position.script);
  return source != nullptr ? name_starting(source->rest_of_line({position.line, position.column})) : WrittenName();
}

void ScriptTable::calibrate(std::uint32_t utf16_offset, Position logged) {
  Text& entry = texts_[logged.script];
  if (!entry.text || logged.line == 0 || std::exchange(entry.calibrated, true)) return;
  const Position plain = position_at(logged.script, utf16_offset);
  entry.text->set_origin(
      {.line = logged.line - plain.line + 1, .column = plain.line == 1 ? logged.column - plain.column + 1 : 1});
}

// Whether a user's script counts as source is known only once it has been compared with its file.
void ScriptTable::prepare_meanwhile() {
  source_maps_.start_reading();
  std::vector<std::pair<ScriptId, std::string_view>> scripts;
  for (; offered_for_indexing_ < texts_.size(); ++offered_for_indexing_) {
    const ScriptId id(offered_for_indexing_);
    if (text(id) != nullptr && recording_.scripts[id].owner == Owner::Dependency &&
        is_programs_source(recording_.scripts[id]))
      scripts.emplace_back(id, text(id)->text());
  }
  indexing_.run([this, scripts = std::move(scripts), names = recording_.source_names] {
    for (const auto& [id, source] : scripts) names->in_source.read_ahead(id, source, is_finishing_);
  });
}

void ScriptTable::finish() {
  constexpr std::size_t kLongestNameInMessage = 200;
  is_finishing_ = true;
  indexing_.wait();
  for (const ScriptId id : texts_.ids()) {
    recording_.scripts[id].text = Lazy<Result<SourceText>>(
        [source = texts_[id].text, name = recording_.scripts[id].name]() -> Result<SourceText> {
          if (name == kWasmScript) return fail("The log holds no source of WebAssembly.");
          if (!source)
            return fail(
                "The log does not hold the text of {}. `jitlens record --full` records it for all scripts that are "
                "compiled "
                "while the program runs, and so does `--log-ic`.",
                shortened(name, kLongestNameInMessage));
          return std::move(*source);
        });
  }
  texts_ = {};
  by_likeness_.clear();
  by_text_.clear();
  source_maps_.attach_all(recording_);
}

}  // namespace jitlens::v8
