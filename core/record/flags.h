#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "core/record/request.h"

// The flags that make each runtime write its logs into `folder`, whose path must have no comma, space, quote or %.
namespace jitlens::record {

Result<std::vector<std::string>> v8_flags(const Request& request, const std::filesystem::path& folder);

/// What `java -version` says.
struct JavaVersion {
  int feature = 0;  ///< 8, 17, 25. 0 if unknown.
  bool debug = false;

  static JavaVersion parse(std::string_view output);
};

/// Without machine code or graphs the flags suit every JDK from 8 on, whatever `version` says.
std::vector<std::string> hotspot_flags(const Request& request, const std::filesystem::path& folder,
                                       JavaVersion version);

}  // namespace jitlens::record
