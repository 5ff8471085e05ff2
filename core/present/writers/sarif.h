#pragma once

#include <filesystem>
#include <ostream>
#include <span>
#include <string_view>

#include "core/model/read_options.h"
#include "core/model/recording.h"

namespace jitlens::present {

struct SarifOptions {
  std::string_view tool_version;
  std::filesystem::path root;  ///< Files under it are named relative to it, as code review tools need.
  ReadOptions paths;           ///< Its path map leads from the log's files to those here.
  bool against_baseline = false;
};

/// SARIF 2.1.0, with a rule for each kind of finding.
void write_sarif(std::ostream& out, const Recording& recording, std::span<const FindingId> findings,
                 const SarifOptions& options);

}  // namespace jitlens::present
