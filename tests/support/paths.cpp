#include "tests/support/paths.h"

#include <algorithm>
#include <fstream>

#include "core/io/input.h"
#include "core/record/system/places.h"
#include "core/record/system/process.h"

namespace jitlens::test {
namespace {

// Found from the running program, not compiled in, so that checkouts can share the compiler cache.
std::filesystem::path build_folder() {
  return record::own_executable().parent_path().parent_path();
}

}  // namespace

std::filesystem::path project_path(std::string_view relative) {
  return std::filesystem::path(text_of(build_folder() / "tests/project-folder.txt")) / relative;
}

std::filesystem::path java_example() {
  return project_path("resources/examples/java");
}

std::filesystem::path javascript_example() {
  return project_path("resources/examples/javascript");
}

std::filesystem::path jitlens_path() {
  return build_folder() / "jitlens";
}

std::filesystem::path corpus_path(std::string_view relative) {
  return (project_path("../shared/corpus") / relative).lexically_normal();
}

std::vector<std::filesystem::path> corpus_files(std::string_view folder, std::string_view suffix) {
  std::vector<std::filesystem::path> files;
  std::error_code absent;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(corpus_path(folder), absent)) {
    if (entry.path().string().ends_with(suffix)) files.push_back(entry.path());
  }
  // A test that loops over them would pass without having checked anything.
  if (files.empty() && exists(corpus_path())) throw std::runtime_error("The corpus has no " + std::string(suffix));
  std::ranges::sort(files);
  return files;
}

std::string text_of(const std::filesystem::path& path) {
  Progress progress;
  std::string text;
  const Result<> read = io::for_each_input(path, progress, [&](io::Input& input, bool) {
    return input.contents(io::Medium::Log, progress).and_then(&io::Contents::read_all).map([&](const std::string& all) {
      text += all;
    });
  });
  if (!read) throw std::runtime_error(read.error().message);
  return text;
}

std::string sample(std::string_view path) {
  return text_of(project_path("tests/fixtures/samples") / path);
}

ScratchFolder::ScratchFolder() {
  const auto made = record::create_private_folder(std::filesystem::temp_directory_path() / "jitlens-test-");
  if (!made) throw std::runtime_error(made.error().message);
  path_ = *made;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(std::string_view name, std::string_view bytes) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

}  // namespace jitlens::test
