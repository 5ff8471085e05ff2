#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "platform/linux/preload/bytes.h"
#include "platform/linux/preload/repeats.h"

namespace jitlens::preload {

/// Has V8 log what is dear only while that tells something new. There is one for a process, as V8's flags are. Three
/// things make a log large and a program slow:
///
/// - A place that misses its cache or makes shapes without end. repeats.h pauses that kind of record.
/// - The texts of maps. Most add one property to a map that is known, so a reader can work them out but for what that
///   field holds. Those are paid from a credit, which the program's own code has to itself.
/// - The sources of what is loaded ahead of the program, which own_code.h tells apart.
class Thinning {
 public:
  /// Adds a whole record to `log`, if it is to be written. `now` is in microseconds.
  void pass(std::string_view record, std::int64_t now, Bytes& log);
  /// V8 has written the start of a `map-details` record, and is about to ask whether it should print the map.
  void decide_on_text(std::string_view start);
  /// V8's flags hold for all its threads, so one isolate's record cannot switch them for that isolate alone.
  void set_isolate_count(std::size_t count) { isolates_ = count; }
  void note_window_start();

  bool are_caches_paused() const { return caches_.is_paused(); }
  bool are_shapes_paused() const { return shapes_.is_paused(); }

 private:
  static constexpr double kFullCreditForTexts = 2e6;

  void pass_cache_record(std::string_view record, Bytes& log);
  bool keeps_map_event(std::string_view record);
  bool keeps_map_text(std::string_view record);
  void set_switches();

  Repeats caches_;
  Repeats shapes_;
  Credit texts_{kFullCreditForTexts};
  std::size_t isolates_ = 0;
  bool can_read_maps_ = false;
  bool has_missed_maps_ = false;

  // Of the map that was described last.
  std::size_t text_bytes_ = 0;
  bool is_text_optional_ = false;
  bool follows_from_parent_ = false;
  bool had_event_ = false;
};

}  // namespace jitlens::preload
