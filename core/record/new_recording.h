#pragma once

#include <filesystem>

#include "core/base/result.h"
#include "core/record/request.h"

namespace jitlens::record {

/// A folder that has been claimed for a recording.
class NewRecording {
 public:
  /// `folder` must be new or empty. Without one, a dated folder is made.
  static Result<NewRecording> claim(const std::filesystem::path& folder, const Request& request);

  const std::filesystem::path& folder() const { return folder_; }
  /// Notes what is recorded, and that it has not ended.
  Result<> begin(const Provenance& provenance) const;
  /// For one without logs, which leaves nothing behind.
  void discard() const;

 private:
  std::filesystem::path folder_;
  bool existed_ = false;
};

}  // namespace jitlens::record
