#include "core/record/files.h"

#include <algorithm>
#include <cstring>
#include <fstream>

#include "core/base/text.h"
#include "core/io/file.h"

namespace jitlens::record {

tl::unexpected<Error> cannot_create(const std::filesystem::path& path, std::string_view cause) {
  return fail("{} cannot be created: {}. Name another folder with -o.", path.string(), cause);
}

Result<> write_file(const std::filesystem::path& path, std::string_view text) {
  std::error_code error;
  std::filesystem::create_directories(path.parent_path(), error);
  if (!(std::ofstream(path, std::ios::binary) << text << std::flush)) return cannot_create(path, std::strerror(errno));
  if (error) return cannot_create(path, error.message());
  return {};
}

std::string bytes_of(const std::filesystem::path& path, End end, std::size_t count) {
  const auto file = io::File::open(path);
  if (!file || !(*file)->is_regular()) return {};
  std::string bytes(std::min<std::uint64_t>(count, (*file)->size()), '\0');
  bytes.resize((*file)->read_at(end == End::Back ? (*file)->size() - bytes.size() : 0, bytes).value_or(0));
  return bytes;
}

Paths files_named(const std::filesystem::path& folder, std::string_view prefix, std::string_view suffix) {
  Paths files;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (name.starts_with(prefix) && name.ends_with(suffix)) files.push_back(entry->path());
  }
  std::ranges::sort(files);
  return files;
}

// It follows the isolate's address, or "pid".
std::string process_of_log(const std::filesystem::path& log) {
  const std::string stem = log.stem().string();
  std::string_view rest = stem;
  if (take_prefix(rest, "isolate-")) take_until(rest, '-');
  take_prefix(rest, "hotspot-pid");
  return std::string(take_until(rest, '-'));
}

void move_into(const std::filesystem::path& folder, const Paths& files) {
  std::error_code error;
  for (const std::filesystem::path& file : files) {
    std::filesystem::create_directory(folder, error);
    std::filesystem::rename(file, folder / file.filename(), error);
  }
}

}  // namespace jitlens::record
