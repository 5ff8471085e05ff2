#pragma once

#include <cstdint>
#include <string_view>

#include "core/model/reader.h"
#include "core/v8/calls/call_reader.h"
#include "core/v8/log/code_table.h"
#include "core/v8/log/map_reader.h"
#include "core/v8/log/site_table.h"
#include "core/v8/ticks/profile_builder.h"
#include "core/v8/ticks/tick_reader.h"

namespace jitlens::v8 {

/// How many records of each kind the runs had, to count them and to name the flags that were missing.
struct Totals {
  std::uint64_t bytes = 0;
  std::uint64_t ics = 0;
  std::uint64_t unplaced_ics = 0;
  std::uint64_t maps = 0;
  std::uint64_t described_maps = 0;
  std::uint64_t ticks = 0;
  std::uint64_t cut_stacks = 0;
  bool profiled = false;
};

/// What all runs add to.
struct LogState {
  Recording& recording;
  const ReadOptions& options;
  ScriptTable scripts;
  SiteTable sites;
  Totals totals;
  std::vector<LoggedThread> threads;
};

/// Settles what depends on the ticks of all runs. Needs the functions' owners.
void finish_profile(LogState& state);

/// Applies the records of one isolate, in order.
class RunReader {
 public:
  RunReader(LogState& state, const Document& document);

  /// `line` is the text that the record was parsed from, at `line_offset` in the log.
  void apply(const Record& record, std::string_view line, std::uint64_t line_offset);
  /// Asks the processor for what applying the record will read.
  void expect(const Record& record) {
    if (const auto* const ic = std::get_if<IcRecord>(&record)) {
      __builtin_prefetch(&recent_site(ic->origin.pc));
      maps_.expect(ic->map);
    }
  }
  void finish();

  bool has_version() const { return has_version_; }
  /// Whether V8 wrote its closing record.
  bool has_ended() const { return has_ended_; }

 private:
  void set_version(const VersionRecord& record);
  void add_ic(const IcRecord& record);
  SiteId site_of(const IcRecord& record, CodeOffset at);
  void move(const MoveRecord& record);
  void pass_time(Time time) { end_ = std::max(end_, time); }

  // The site of the last record for each hash of a pc: most records come from a site that has just logged.
  struct RecentSite {
    CodePoint origin;
    CodeId code;
    FunctionId function;
    SiteId site;
    SiteKind kind = SiteKind::Load;
  };

  RecentSite& recent_site(Address pc) { return recent_sites_[SpreadHash::spread(pc) % kRecentSites]; }

  static constexpr std::size_t kRecentSites = 16384;
  LogState& state_;
  sources::FileFinder files_;
  RunId run_;
  CodeTable codes_;
  MapReader maps_;
  TickReader ticks_;
  CallReader calls_{state_.recording, codes_, state_.sites, run_};
  HashMap<std::tuple<CodeId, std::uint32_t, SiteKind>, SiteId> sites_in_optimised_code_;
  std::vector<RecentSite> recent_sites_ = std::vector<RecentSite>(kRecentSites);
  Time end_ = 0;
  bool has_version_ = false;
  bool closes_log_ = false;  // Chromium never does.
  bool is_profiled_ = false;
  bool has_ended_ = false;
  bool is_thinned_ = false;
};

}  // namespace jitlens::v8
