#include "core/sources/java/zip_index.h"

#include <archive.h>
#include <archive_entry.h>

#include "core/base/text.h"
#include "core/io/utf8_names.h"

namespace jitlens::sources {
namespace {

// Where packaged applications keep their classes, and the module folders of the JDK's sources.
std::string_view without_packaging(std::string_view member) {
  for (const std::string_view folder : {"BOOT-INF/classes/", "WEB-INF/classes/"}) take_prefix(member, folder);
  if (member.starts_with("java.") || member.starts_with("jdk.")) take_until(member, '/');
  return member;
}

}  // namespace

ZipIndex::ZipIndex(const std::filesystem::path& path, const Progress& progress, std::string_view last) {
  const auto file = io::File::open_regular(path);
  if (!file) return;
  contents_ = io::Contents(*file);
  const io::Utf8Names names;
  const std::unique_ptr<archive, int (*)(archive*)> zip(archive_read_new(), archive_read_free);
  archive_read_support_format_zip_seekable(zip.get());
  // Only headers are read, each after a seek.
  constexpr std::size_t kHeaderBytes = 2048;
  if (archive_read_open_filename(zip.get(), path.c_str(), kHeaderBytes) != ARCHIVE_OK) return;
  archive_entry* entry = nullptr;
  while (!progress.cancelled() && archive_read_next_header(zip.get(), &entry) >= ARCHIVE_WARN) {
    const char* const name = archive_entry_pathname(entry);
    // "ZIP 2.0 (deflation)". The JVM knows no other method either.
    const std::string_view method = archive_format_name(zip.get());
    const bool is_stored = method.ends_with("(uncompressed)");
    if (name == nullptr || archive_entry_filetype(entry) != AE_IFREG || !(is_stored || method.ends_with("(deflation)")))
      continue;
    // libarchive has read up to the end of the member's header.
    members_.try_emplace(std::string(without_packaging(name)),
                         PackedFile{.offset = static_cast<std::uint64_t>(archive_filter_bytes(zip.get(), 0)),
                                    .size = static_cast<std::uint64_t>(archive_entry_size(entry)),
                                    .packing = is_stored ? PackedFile::Packing::Stored : PackedFile::Packing::Deflate});
    if (name == last) break;
  }
}

std::optional<std::string> ZipIndex::read(const std::string& name) const {
  const auto member = members_.find(name);
  return member == members_.end() ? std::nullopt : unpack(contents_, member->second);
}

}  // namespace jitlens::sources
