#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "core/load/runtimes.h"

namespace jitlens {

/// The inputs of one runtime, sorted by the reader that they are for.
struct Batch {
  const RuntimeReaders* runtime = nullptr;
  std::vector<InputFile> inputs;
  std::map<const Reader*, std::vector<Document>> logs;
  std::vector<Document> console_texts;

  /// `reader` is one of those of `runtime`.
  std::vector<Document>& documents_for(const Reader& reader) {
    return reader.medium == io::Medium::Console ? console_texts : logs[&reader];
  }
};

/// Opens inputs, and recognises what each is.
class Intake {
 public:
  Intake(std::span<const RuntimeReaders> runtimes, Progress& progress) : runtimes_(runtimes), progress_(progress) {}

  /// A folder or an archive may hold other files too, but needs at least one that is recognised.
  Result<> add_path(const std::filesystem::path& path);
  Result<> add_text(std::string name, std::string text);

  /// Two only for a recording of a command that ran both runtimes.
  std::map<Runtime, Batch>& batches() { return batches_; }
  /// A Recording with what is known before any reader has run.
  std::shared_ptr<Recording> begin_recording(Runtime runtime) const;

 private:
  struct Recognised {
    const RuntimeReaders* runtime = nullptr;
    const Reader* reader = nullptr;
    Document document;
    std::shared_ptr<const io::File> file;
    std::filesystem::path member;  // Empty unless it was in an archive.
  };

  Result<> add_folder(const std::filesystem::path& folder);
  Result<> add_file(const std::filesystem::path& path, bool may_skip);
  Result<> recognise(io::Input& input, bool may_skip, std::vector<Recognised>& found);
  Result<> keep_members(std::vector<Recognised> found, const std::shared_ptr<io::TemporaryFolder>& side_files);
  Result<> keep(Recognised one);
  Result<> read_manifest_beside(const Document& document);
  void report_damage(const io::Input& input);

  std::span<const RuntimeReaders> runtimes_;
  Progress& progress_;
  std::map<Runtime, Batch> batches_;
  std::size_t kept_ = 0;
  /// Of the first input that is not the Java half of a recording: its runtime and name.
  std::optional<std::pair<Runtime, std::string>> first_;
  std::set<std::filesystem::path> seen_;
  std::set<std::filesystem::path> folders_seen_;
  bool complete_ = true;
  bool is_window_ = false;
  RunEnding ending_;
  std::string command_;
  Problems problems_;
  std::vector<std::shared_ptr<const io::TemporaryFolder>> unpacked_;
};

}  // namespace jitlens
