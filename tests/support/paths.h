#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace jitlens::test {

std::filesystem::path project_path(std::string_view relative = {});
/// Folders of resources/examples.
std::filesystem::path java_example();
std::filesystem::path javascript_example();
/// The jitlens executable of this build.
std::filesystem::path jitlens_path();
/// Under ../shared/corpus, which may be absent: see SKIP_WITHOUT_CORPUS.
std::filesystem::path corpus_path(std::string_view relative = {});
/// The files under that corpus folder whose names end so, sorted. None without the corpus; with it, throws if there is
/// none.
std::vector<std::filesystem::path> corpus_files(std::string_view folder, std::string_view suffix);

/// The unpacked text of a file.
std::string text_of(const std::filesystem::path& path);
/// The text of a file under tests/fixtures/samples.
std::string sample(std::string_view path);

/// A new folder that is removed with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path write(std::string_view name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace jitlens::test

#define SKIP_WITHOUT_CORPUS() \
  if (!std::filesystem::exists(jitlens::test::corpus_path())) GTEST_SKIP() << "../shared/corpus is not here"
