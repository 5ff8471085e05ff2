#include "core/record/new_recording.h"

#include "core/record/ending.h"
#include "core/record/files.h"
#include "core/record/folder.h"
#include "core/record/hotspot_blanking.h"

namespace jitlens::record {

Result<NewRecording> NewRecording::claim(const std::filesystem::path& folder, const Request& request) {
  NewRecording made;
  std::error_code error;
  made.existed_ = std::filesystem::exists(folder, error);
  return (folder.empty() ? create_dated_folder(request.command.front()) : folder)
      .and_then(claim_folder)
      .map([&](const std::filesystem::path& claimed) {
        made.folder_ = claimed;
        return made;
      });
}

Result<> NewRecording::begin(const Provenance& provenance) const {
  const std::string text = to_text({blanked(provenance.request), provenance.working_folder});
  return write_file(launch_folder(folder_) / kProvenanceFile, text).and_then([&] { return mark_unfinished(folder_); });
}

void NewRecording::discard() const {
  std::error_code error;
  std::filesystem::remove_all(launch_folder(folder_), error);
  std::filesystem::remove(folder_ / kManifestFile, error);
  if (!existed_) std::filesystem::remove(folder_, error);
}

}  // namespace jitlens::record
