#include "core/sources/java/containers.h"

#include <archive.h>
#include <archive_entry.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>

#include "core/base/hash.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/io/file.h"
#include "core/sources/java/module_image.h"

namespace jitlens::sources {
namespace {

void find_in_folder(const std::filesystem::path& folder, std::span<const std::string> names, const FoundFile& found) {
  for (std::size_t index = 0; index < names.size(); ++index) {
    const std::filesystem::path path = folder / names[index];
    if (std::error_code error; !std::filesystem::is_regular_file(path, error)) continue;
    if (Result<std::string> bytes = io::read_file(path)) found(index, std::move(*bytes), path.string());
  }
}

std::optional<std::string> read_member(archive* zip) {
  std::string bytes;
  std::array<char, 16384> buffer{};
  for (la_ssize_t count = 0; (count = archive_read_data(zip, buffer.data(), buffer.size())) != 0;) {
    if (count < 0 || bytes.size() > limits::kReferencedFileBytes) return std::nullopt;
    bytes.append(buffer.data(), static_cast<std::size_t>(count));
  }
  return bytes;
}

// Where packaged applications keep their classes, and the module folders of the JDK's sources.
std::string_view without_packaging(std::string_view member) {
  for (const std::string_view folder : {"BOOT-INF/classes/", "WEB-INF/classes/"}) take_prefix(member, folder);
  if (member.starts_with("java.") || member.starts_with("jdk.")) take_until(member, '/');
  return member;
}

void find_in_zip(const std::filesystem::path& path, std::span<const std::string> names, const Progress& progress,
                 const FoundFile& found) {
  HashMap<std::string_view, std::size_t> wanted;
  for (std::size_t index = 0; index < names.size(); ++index) wanted.emplace(names[index], index);
  const std::unique_ptr<archive, int (*)(archive*)> zip(archive_read_new(), archive_read_free);
  archive_read_support_format_zip_seekable(zip.get());
  if (archive_read_open_filename(zip.get(), path.c_str(), 16384) != ARCHIVE_OK) return;
  archive_entry* entry = nullptr;
  while (!wanted.empty() && !progress.cancelled() && archive_read_next_header(zip.get(), &entry) >= ARCHIVE_WARN) {
    const char* const member = archive_entry_pathname(entry);
    const auto match = member == nullptr ? wanted.end() : wanted.find(without_packaging(member));
    if (match == wanted.end()) continue;
    if (auto bytes = read_member(zip.get())) found(match->second, std::move(*bytes), path.string() + "!/" + member);
    wanted.erase(match);
  }
}

}  // namespace

void find_files(const std::filesystem::path& container, std::span<const std::string> names, const Progress& progress,
                const FoundFile& found) {
  std::error_code error;
  if (names.empty() || progress.cancelled()) return;
  if (std::filesystem::is_directory(container, error)) return find_in_folder(container, names, found);
  if (!std::filesystem::is_regular_file(container, error)) return;
  const std::optional<ModuleImage> image = ModuleImage::open(container);
  if (!image) return find_in_zip(container, names, progress, found);
  const std::vector<ModuleImage::Resource> resources = image->locate(names);
  tbb::parallel_for(std::size_t{0}, names.size(), [&](std::size_t index) {
    if (auto bytes = image->read(resources[index])) found(index, std::move(*bytes), container.string());
  });
}

}  // namespace jitlens::sources
