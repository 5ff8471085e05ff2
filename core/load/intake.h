#pragma once

#include <filesystem>
#include <memory>
#include <set>
#include <vector>

#include "core/model/reader.h"

namespace jitlens {

/// Opens inputs and sorts them by the reader that they are for.
class Intake {
 public:
  Intake(Recording& recording, Progress& progress);

  /// A folder or an archive may hold other files too, but needs at least one that is recognised.
  Result<> add_path(const std::filesystem::path& path);
  Result<> add_text(std::string name, std::string text);

  /// `reader` is one of all_readers().
  std::vector<Document>& documents_for(const Reader& reader);
  std::vector<Document>& console_texts() { return console_texts_; }

 private:
  struct Recognised {
    const Reader* reader = nullptr;
    Document document;
    std::shared_ptr<const io::File> file;
  };

  Result<> add_folder(const std::filesystem::path& folder);
  Result<> add_file(const std::filesystem::path& path, bool may_skip);
  Result<> recognise(io::Input& input, bool may_skip, std::vector<Recognised>& found);
  Result<> keep(std::vector<Recognised> found);
  void report_damage(const io::Input& input);

  Recording& recording_;
  Progress& progress_;
  std::vector<std::vector<Document>> logs_;  // By reader.
  std::vector<Document> console_texts_;
  std::set<std::filesystem::path> seen_;
};

}  // namespace jitlens
