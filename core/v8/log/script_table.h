#pragma once

#include <atomic>
#include <memory>
#include <string_view>

#include "core/io/tasks.h"
#include "core/model/read_options.h"
#include "core/model/recording.h"
#include "core/v8/sources/source_map_loader.h"

namespace jitlens::v8 {

/// A name as it stands at some place of a script.
struct WrittenName {
  std::string_view name;
  bool is_called = false;  ///< It stands before "(" or after `new`.
};

/// Stands for all modules of WebAssembly, of which the log has neither names nor texts.
inline constexpr std::string_view kWasmScript = "(WebAssembly)";

/// Adds scripts and functions to a Recording, so that those of different runs become one where they are the same.
class ScriptTable {
 public:
  ScriptTable(Recording& recording, const ReadOptions& options);

  void set_input(const std::filesystem::path& log) { source_maps_.set_input(log); }
  /// `name` is as logged, but unescaped. Scripts with the same name and text are one.
  ScriptId add(std::string_view name, std::shared_ptr<SourceText> text);
  /// The latest script of that name, or a new one without text.
  ScriptId named(std::string_view name);
  FunctionId function(std::string_view name, Position position);

  /// Null if the log does not have the text.
  const SourceText* text(ScriptId script) const;
  /// None without the script's text.
  Position position_at(ScriptId script, std::uint32_t utf16_offset) const;
  /// The name that starts there, or after a `new` there. Empty if none does.
  WrittenName written_at(Position position) const;
  /// The same, without the cost of finding the line.
  WrittenName written_at(ScriptId script, std::uint32_t utf16_offset) const;
  /// Learns where in its file a script starts, from one offset whose line and column are logged.
  void calibrate(std::uint32_t utf16_offset, Position logged);

  /// Has an idle core read the source maps, and then index the words of the dependencies until `finish`. Findings would
  /// wait for those.
  void prepare_meanwhile();
  /// Hands the texts to the scripts and attaches the source maps.
  void finish();

 private:
  struct Text {
    std::shared_ptr<SourceText> text;
    bool calibrated = false;
  };

  ScriptId add_row(std::string_view path);

  Recording& recording_;
  IdVector<ScriptId, Text> texts_;
  HashMap<std::string_view, ScriptId> latest_by_name_;
  HashMap<std::tuple<std::string_view, std::size_t, std::string_view>, ScriptId>
      by_likeness_;  // Until it is in by_text_.
  HashMap<std::tuple<std::string_view, std::string_view>, ScriptId> by_text_;
  HashMap<std::tuple<ScriptId, std::uint32_t, std::uint32_t, std::string_view>, FunctionId> functions_;
  std::size_t offered_for_indexing_ = 0;
  std::atomic<bool> is_finishing_ = false;
  // Last, so that they stop before the texts that they read go.
  io::Tasks indexing_;
  sources::SourceMapLoader source_maps_;
};

}  // namespace jitlens::v8
